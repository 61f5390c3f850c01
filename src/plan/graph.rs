//! The graph of one body of a plan, and the simplifications made as it is built.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Recipe, Stop, Value, ops};
use crate::lang::Span;
use crate::lang::program::{Many, Op, ParamId, Roll, Type};
use crate::math::{Interval, Limit, Meter};

/// A node's operands come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub(super) usize);

/// The inputs that a node depends on, a bit each. Inputs past the bits share the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Axes(u64);

impl Axes {
    /// The count that an [`Kind::Attacks`] node stands for.
    pub const ATTACKS: Self = Self(1 << 63);

    pub fn input(slot: usize) -> Self {
        Self(1 << slot.min(62))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant(Value),
    /// An axis in the main body, an argument in a function's.
    Input(usize),
    /// The first operand, or the second where the first is a blank cell.
    OrDefault,
    /// A parameter's default, which must be a value that it takes.
    Default(ParamId),
    Apply(Op),
    /// The arm that the first operand numbers.
    Choose,
    Arm(Arc<[Vec<Interval>]>, Type),
    /// A call of a function without dice. So many operands are arguments, and the rest are captures.
    Call(BodyId, usize),
    Roll(Roll),
    /// A call of a function with dice, which is a roll of its own.
    RollCall(BodyId, usize),
    /// The counts, then the body's captures.
    Many(Many, BodyId, usize),
    /// The sum of independent runs of the first operand.
    Total,
    /// Each number of attacks in turn, for the damage and health that are its operands.
    Attacks,
    /// The list of a study's answers.
    Study(usize),
    Item(usize),
}

impl Kind {
    pub fn is_roll(&self) -> bool {
        matches!(self, Self::Roll(_) | Self::RollCall(..) | Self::Many(..) | Self::Total)
    }
}

pub type Operands = SmallVec<[NodeId; 4]>;

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub operands: Operands,
    pub span: Span,
    /// Otherwise it is *fixed*: it has one value once the inputs are set.
    pub is_random: bool,
    pub axes: Axes,
    pub(super) may_fail: bool,
    pub(super) recipe: OnceLock<Recipe>,
}

impl Node {
    /// Whether it has a distribution rather than one value.
    pub fn varies(&self) -> bool {
        self.is_random || self.axes.meets(Axes::ATTACKS)
    }
}

/// The queries' own graph, or a function's.
#[derive(Debug, Default)]
pub struct Body {
    nodes: Vec<Node>,
    /// Equal nodes are one node, except for rolls.
    shared: FxHashMap<(Kind, Operands), NodeId>,
}

impl Index<NodeId> for Body {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Body {
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn constant(&self, id: NodeId) -> Option<&Value> {
        match &self[id].kind {
            Kind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The operands that vary within one run. A total's are runs of their own.
    pub(super) fn random_operands(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let is_same_run = self[id].kind != Kind::Total;
        self[id].operands.iter().copied().filter(move |&operand| is_same_run && self[operand].is_random)
    }

    /// `root` and what lies under it, in order, going on below the nodes that `descend` accepts.
    pub fn cone(&self, root: NodeId, descend: impl Fn(&Node) -> bool, meter: &Meter) -> Result<Vec<NodeId>, Limit> {
        let mut seen = FxHashSet::from_iter([root]);
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            meter.work(60)?;
            if descend(&self[id]) {
                meter.work(10 * self[id].operands.len() as u64)?;
                pending.extend(self[id].operands.iter().filter(|&&operand| seen.insert(operand)));
            }
        }
        let mut cone: Vec<_> = seen.into_iter().collect();
        cone.sort_unstable();
        Ok(cone)
    }

    /// The fixed values that flow into the rolls under `root`. Rows that agree on them share its distribution.
    pub fn frontier(&self, root: NodeId, meter: &Meter) -> Result<Vec<NodeId>, Limit> {
        let mut cone = self.cone(root, Node::varies, meter)?;
        cone.retain(|&id| !self[id].varies() && !self[id].axes.is_empty());
        Ok(cone)
    }
}

/// Adds nodes to a body on behalf of one expression.
pub(super) struct Builder<'a> {
    pub body: &'a mut Body,
    pub span: Span,
    pub meter: &'a Meter<'a>,
}

type Built = Result<NodeId, Limit>;

impl Builder<'_> {
    pub fn node(&mut self, kind: Kind, operands: &[NodeId]) -> Built {
        self.meter.work(300 + 20 * operands.len() as u64)?;
        let key = (kind, Operands::from(operands));
        if let Some(&id) = self.body.shared.get(&key) {
            return Ok(id);
        }
        let held = if let Kind::Constant(value) = &key.0 { value.heap_bytes() } else { 0 };
        self.meter.keep(400 + held + 8 * operands.len() as u64)?;
        let id = NodeId(self.body.nodes.len() as u32);
        let node = self.describe(key.0.clone(), operands);
        if !node.kind.is_roll() {
            self.body.shared.insert(key, id);
        }
        self.body.nodes.push(node);
        Ok(id)
    }

    fn describe(&self, kind: Kind, operands: &[NodeId]) -> Node {
        let nodes = operands.iter().map(|&id| &self.body[id]);
        let inherited = nodes.clone().fold(Axes::default(), |axes, node| axes.with(node.axes));
        let (is_random, axes) = match kind {
            Kind::Input(slot) => (false, Axes::input(slot)),
            Kind::Attacks => (false, inherited.with(Axes::ATTACKS)),
            Kind::Study(_) => (false, Axes(inherited.0 & !Axes::ATTACKS.0)),
            _ => (kind.is_roll() || nodes.clone().any(|node| node.is_random), inherited),
        };
        let is_safe = match &kind {
            Kind::Constant(value) => !value.spreads(),
            Kind::Apply(Op::Divide) => self.body.constant(operands[1]).and_then(Value::as_truth) == Some(true),
            Kind::Apply(op) => !matches!(op, Op::Mod | Op::Power | Op::Clamp),
            Kind::Input(_) | Kind::Choose => true,
            _ => false,
        };
        let may_fail = !is_safe || nodes.clone().any(|node| node.may_fail);
        Node { kind, operands: operands.into(), span: self.span, is_random, axes, may_fail, recipe: OnceLock::new() }
    }

    pub fn constant(&mut self, value: impl Into<Value>) -> Built {
        self.node(Kind::Constant(value.into()), &[])
    }

    pub fn apply(&mut self, op: Op, operands: &[NodeId]) -> Built {
        let is_random = operands.iter().any(|&id| self.body[id].is_random);
        match (op, operands) {
            (Op::Add, &[a, b]) if is_random => self.sum(self.parts(a), self.parts(b)),
            (Op::Subtract, &[a, b]) if is_random => {
                let negated = self.apply(Op::Negate, &[b])?;
                self.apply(Op::Add, &[a, negated])
            }
            (Op::Negate, &[a]) if let [Some(random), Some(fixed)] = self.parts(a) => {
                let parts = [self.plain(op, &[random])?, self.plain(op, &[fixed])?];
                self.plain(Op::Add, &parts)
            }
            (_, &[a, b]) if is_random && op.is_comparison() => match (self.parts(a), self.parts(b)) {
                ([Some(random), Some(fixed)], [_, Some(_)]) => {
                    let rest = self.apply(Op::Subtract, &[b, fixed])?;
                    self.plain(op, &[random, rest])
                }
                ([None, _], [Some(random), Some(fixed)]) => {
                    let rest = self.apply(Op::Subtract, &[a, fixed])?;
                    self.plain(op, &[rest, random])
                }
                _ => self.plain(op, operands),
            },
            _ => self.plain(op, operands),
        }
    }

    /// The random and the fixed part of a sum. Keeping them apart lets `d100 + accuracy - defense` depend on
    /// one fixed value instead of two.
    fn parts(&self, id: NodeId) -> [Option<NodeId>; 2] {
        let node = &self.body[id];
        match node.kind {
            _ if !node.is_random => [None, Some(id)],
            Kind::Apply(Op::Add) if !self.body[node.operands[1]].is_random => {
                [0, 1].map(|part| Some(node.operands[part]))
            }
            _ => [Some(id), None],
        }
    }

    fn sum(&mut self, a: [Option<NodeId>; 2], b: [Option<NodeId>; 2]) -> Built {
        let mut join = |a, b| match (a, b) {
            (Some(a), Some(b)) => self.plain(Op::Add, &[a, b]).map(Some),
            _ => Ok(a.or(b)),
        };
        let (random, fixed) = (join(a[0], b[0])?, join(a[1], b[1])?);
        join(random, fixed)?.map_or_else(|| self.constant(false), Ok)
    }

    fn plain(&mut self, op: Op, operands: &[NodeId]) -> Built {
        let constants: SmallVec<[&Value; 3]> = operands.iter().filter_map(|&id| self.body.constant(id)).collect();
        let folded = match constants.iter().find(|value| value.spreads()) {
            Some(&fault) if constants.len() == operands.len() => Some(fault.clone()),
            None if constants.len() == operands.len() => Some(ops::apply(op, &constants, self.span, self.meter)?),
            _ => None,
        };
        drop(constants);
        match (folded, op, operands) {
            (Some(value), ..) => self.constant(value),
            (None, Op::Add, &[kept, zero] | &[zero, kept]) | (None, Op::Subtract, &[kept, zero])
                if self.body.constant(zero).and_then(Value::as_truth) == Some(false) =>
            {
                Ok(kept)
            }
            _ => self.node(Kind::Apply(op), operands),
        }
    }

    pub fn arm(&mut self, arms: &Arc<[Vec<Interval>]>, ty: Type, subject: NodeId) -> Built {
        self.meter.work(50 * arms.len() as u64)?;
        match self.body.constant(subject) {
            Some(value) => self.constant(ops::arm(arms, ty, value, self.span).or_else(Stop::deferred)?),
            None => self.node(Kind::Arm(arms.clone(), ty), &[subject]),
        }
    }

    pub fn roll(&mut self, roll: Roll, operands: &[NodeId]) -> Built {
        let is_sure = |id| self.body.constant(id).and_then(Value::as_number).is_some_and(|p| p.is_zero() || p.is_one());
        match roll {
            Roll::Chance if is_sure(operands[0]) => Ok(operands[0]),
            _ => self.node(Kind::Roll(roll), operands),
        }
    }
}
