//! How each random node's distribution is to be worked out: by a kernel where its shape allows, else by enumeration.

use super::graph::Operands;
use super::modules::Modules;
use super::{Body, Kind, NodeId, order};
use crate::lang::program::Op;
use crate::math::{Limit, Meter};

#[derive(Debug)]
pub enum Recipe {
    /// A roll whose operands are fixed.
    Roll,
    /// A sum of these independent terms.
    Sum(Vec<NodeId>),
    /// A comparison, or the least or greatest, of two independent rolls.
    Contest(Op),
    /// A choice whose arms are independent of what chooses.
    Mixture,
    Enumerate(Vec<Stage>),
}

/// One roll, made in every state, and all that can be computed once it is known.
#[derive(Debug)]
pub struct Stage {
    pub roll: NodeId,
    /// The roll is a module, with one distribution in every state.
    pub is_module: bool,
    /// The roll is made only where each of these nodes numbers that arm, the outermost first.
    pub guards: Vec<(NodeId, usize)>,
    /// Nodes, each with the operands to compute it from.
    pub computed: Vec<(NodeId, Operands)>,
    /// What later stages read. States that agree on these merge.
    pub live: Vec<NodeId>,
}

/// A run of one operator whose terms may be taken in any order.
pub(super) struct Run {
    pub terms: Vec<NodeId>,
    /// The run's own nodes, its root first: one fewer than the terms.
    pub joints: Vec<NodeId>,
}

impl Run {
    pub fn at(body: &Body, modules: &Modules, root: NodeId) -> Option<Self> {
        let kind = &body[root].kind;
        if !matches!(kind, Kind::Apply(Op::Add | Op::Multiply | Op::Min | Op::Max)) {
            return None;
        }
        let mut run = Self { terms: Vec::new(), joints: Vec::new() };
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if id == root || body[id].kind == *kind && modules.is_used_once(id) {
                run.joints.push(id);
                pending.extend(body[id].operands.iter().rev());
            } else {
                run.terms.push(id);
            }
        }
        Some(run)
    }
}

impl Body {
    /// Plans a random node, and the modules under it, when it is first asked for.
    pub fn recipe(&self, root: NodeId, meter: &Meter) -> Result<&Recipe, Limit> {
        if let Some(recipe) = self[root].recipe.get() {
            return Ok(recipe);
        }
        let modules = Modules::under(self, root, meter)?;
        let (recipe, mut pending) = self.choose_recipe(&modules, root, meter)?;
        while let Some(part) = pending.pop() {
            if modules.is_module(part) && self[part].recipe.get().is_none() {
                let (recipe, parts) = self.choose_recipe(&modules, part, meter)?;
                self[part].recipe.get_or_init(|| recipe);
                pending.extend(parts);
            }
        }
        Ok(self[root].recipe.get_or_init(|| recipe))
    }

    /// The recipe of a module, and the parts whose distributions it takes.
    fn choose_recipe(&self, modules: &Modules, id: NodeId, meter: &Meter) -> Result<(Recipe, Vec<NodeId>), Limit> {
        let node = &self[id];
        let are_independent = |ids: &[NodeId]| ids.iter().all(|&id| modules.is_independent(id));
        if self.random_operands(id).next().is_none() {
            return Ok((Recipe::Roll, Vec::new()));
        }
        if node.kind == Kind::Choose && (!self[node.operands[0]].is_random || are_independent(&node.operands)) {
            return Ok((Recipe::Mixture, node.operands.to_vec()));
        }
        if node.kind == Kind::Apply(Op::Add)
            && let Some(Run { terms, .. }) = Run::at(self, modules, id)
            && are_independent(&terms)
            && terms.iter().filter(|&&term| self[term].is_random).count() > 1
        {
            return Ok((Recipe::Sum(terms.clone()), terms));
        }
        if let Kind::Apply(op) = node.kind
            && (op.is_comparison() || matches!(op, Op::Min | Op::Max))
            && self.random_operands(id).count() == 2
            && are_independent(&node.operands)
        {
            return Ok((Recipe::Contest(op), node.operands.to_vec()));
        }
        let stages = order::stages(self, modules, id, meter)?;
        let parts = stages.iter().filter(|stage| stage.is_module).map(|stage| stage.roll).collect();
        Ok((Recipe::Enumerate(stages), parts))
    }
}
