//! Checked expressions to the nodes of a plan.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::graph::Builder;
use super::{Axes, Body, BodyId, Cases, Cause, Kind, NodeId, Value};
use crate::lang::program::{ExprId, ExprKind, FunctionId, Measure, Op, ParamDefault, ParamId, Program, Runs};
use crate::lang::{Span, with_stack};
use crate::math::{Limit, Meter};

/// A function without dice up to this size is written out in place, where its arguments can be folded.
const MOST_INLINED: u64 = 150;

#[derive(Debug)]
pub struct Plan<'p> {
    pub program: &'p Program,
    pub main: Body,
    pub studies: Vec<Study>,
    /// Each function's graph and result.
    functions: Vec<Option<(Body, NodeId)>>,
}

impl Index<BodyId> for Plan<'_> {
    type Output = (Body, NodeId);

    fn index(&self, id: BodyId) -> &Self::Output {
        self.functions[id.0].as_ref().expect("lowering finishes every body that it starts")
    }
}

impl Plan<'_> {
    /// Whether some statistic has a `given`.
    pub fn is_conditional(&self) -> bool {
        self.studies.iter().any(|study| self.main[study.subject].kind == Kind::Apply(Op::Given))
    }
}

/// The statistics that are read off one distribution.
#[derive(Debug)]
pub struct Study {
    pub subject: NodeId,
    pub measures: Vec<Measure<NodeId>>,
    /// The fixed nodes that settle its answers.
    pub key: Vec<NodeId>,
}

/// The node of each definition lowered so far.
type Names = FxHashMap<ExprId, NodeId>;

/// A body under construction.
#[derive(Default)]
struct Site {
    body: Body,
    names: Names,
    /// The function being written out in place: its first expression, and its own names.
    inlined: Option<(ExprId, Names)>,
}

pub struct Planner<'p, 'a> {
    program: &'p Program,
    cases: &'a Cases,
    meter: &'a Meter<'a>,
    site: Site,
    studies: Vec<Study>,
    /// By subject, and by level where a percentile's level varies.
    study_numbers: FxHashMap<(NodeId, Option<NodeId>), usize>,
    functions: Vec<Option<(Body, NodeId)>>,
    /// Each function's body, and the captures that it takes as inputs.
    lowered: FxHashMap<FunctionId, (BodyId, Vec<ExprId>)>,
}

type Lowered = Result<NodeId, Limit>;

impl<'p, 'a> Planner<'p, 'a> {
    pub fn new(program: &'p Program, cases: &'a Cases, meter: &'a Meter<'a>) -> Self {
        let (site, studies, study_numbers, functions, lowered) = Default::default();
        Self { program, cases, meter, site, studies, study_numbers, functions, lowered }
    }

    pub fn program(&self) -> &'p Program {
        self.program
    }

    pub fn finish(self) -> Plan<'p> {
        Plan { program: self.program, main: self.site.body, studies: self.studies, functions: self.functions }
    }

    /// Whether a node is computed from an axis, rather than constant or an axis itself.
    pub fn follows_an_axis(&self, id: NodeId) -> bool {
        let node = &self.site.body[id];
        !node.axes.is_empty() && !node.operands.is_empty()
    }

    fn at(&mut self, span: Span) -> Builder<'_> {
        Builder { body: &mut self.site.body, span, meter: self.meter }
    }

    /// The one node of a definition, or of a query.
    pub fn node(&mut self, id: ExprId) -> Lowered {
        let is_param = matches!(self.program[id].kind, ExprKind::Param(_));
        let is_own = |inlined: &mut (ExprId, Names)| id >= inlined.0 && !is_param;
        let set_aside = self.site.inlined.take_if(|inlined| !is_own(inlined));
        let known = self.names().get(&id).copied();
        let node = known.map_or_else(|| self.lower(id), Ok)?;
        self.names().insert(id, node);
        self.site.inlined = set_aside.or(self.site.inlined.take());
        Ok(node)
    }

    fn names(&mut self) -> &mut Names {
        self.site.inlined.as_mut().map_or(&mut self.site.names, |(_, names)| names)
    }

    fn lower_all(&mut self, ids: &[ExprId]) -> Result<Vec<NodeId>, Limit> {
        ids.iter().map(|&id| self.lower(id)).collect()
    }

    fn lower(&mut self, id: ExprId) -> Lowered {
        let expr = &self.program[id];
        let span = expr.span;
        with_stack(|| match &expr.kind {
            ExprKind::Constant(number) => self.at(span).constant(number.clone()),
            ExprKind::Param(param) => self.param(*param, span),
            ExprKind::Argument => unreachable!("arguments are bound before their function is lowered"),
            ExprKind::Named(definition) => self.node(*definition),
            ExprKind::Apply(op, operands) => {
                let operands = self.lower_all(operands)?;
                self.at(span).apply(*op, &operands)
            }
            ExprKind::Chain(first, rest) => rest.iter().try_fold(self.lower(*first)?, |so_far, &(op, operand)| {
                let operand = self.lower(operand)?;
                self.at(span).apply(op, &[so_far, operand])
            }),
            ExprKind::Choose(index, arms) => self.choose(*index, arms, span),
            ExprKind::Arm(subject, arms) => {
                let (ty, subject) = (self.program[*subject].ty, self.lower(*subject)?);
                self.at(span).arm(arms, ty, subject)
            }
            ExprKind::Roll(roll, operands) => {
                let operands = self.lower_all(operands)?;
                self.at(span).roll(*roll, &operands)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, span),
            ExprKind::Many(many, counts, function) => {
                let mut operands = self.lower_all(counts)?;
                let body = self.function(*function, &mut operands)?;
                self.at(span).node(Kind::Many(*many, body, counts.len()), &operands)
            }
            ExprKind::Runs(runs, operands) => {
                let operands = self.lower_all(operands)?;
                self.at(span).node(if *runs == Runs::Total { Kind::Total } else { Kind::Attacks }, &operands)
            }
            ExprKind::Statistic(measure, subject) => self.statistic(*measure, *subject, span),
        })
    }

    fn param(&mut self, id: ParamId, span: Span) -> Lowered {
        let cases = self.cases;
        if let Some(value) = cases.fixed(id) {
            return self.at(span).constant(value.clone());
        }
        let Some(slot) = cases.axes().iter().position(|axis| axis.param == id) else { return self.default(id, span) };
        let input = self.at(span).node(Kind::Input(slot), &[])?;
        if !cases.axes()[slot].values.contains(&Value::Absent) {
            return Ok(input);
        }
        let default = self.default(id, span)?;
        self.at(span).node(Kind::OrDefault, &[input, default])
    }

    fn default(&mut self, id: ParamId, span: Span) -> Lowered {
        let param = &self.program[id];
        let ParamDefault::Written(default) = param.default else {
            return self.at(span).constant(Value::fault(Cause::Unset(id), span));
        };
        let value = self.lower(default)?;
        if self.site.body.constant(value).and_then(Value::as_number).is_some_and(|number| param.takes(number)) {
            return Ok(value);
        }
        self.at(self.program[default].span).node(Kind::Default(id), &[value])
    }

    fn choose(&mut self, index: ExprId, arms: &[ExprId], span: Span) -> Lowered {
        let index = self.lower(index)?;
        if let Some(value) = self.site.body.constant(index) {
            return value
                .as_number()
                .and_then(|number| number.to_index())
                .map_or(Ok(index), |arm| self.lower(arms[arm]));
        }
        let operands = [vec![index], self.lower_all(arms)?].concat();
        self.at(span).node(Kind::Choose, &operands)
    }

    fn call(&mut self, id: FunctionId, arguments: &[ExprId], span: Span) -> Lowered {
        let function = &self.program[id];
        let mut operands = self.lower_all(arguments)?;
        let facts = &function.facts;
        // An argument's fault is the call's, even if the body never looks at that argument.
        let is_safe = operands.iter().all(|&operand| !self.site.body[operand].may_fail);
        if is_safe && !facts.has_dice && !facts.is_recursive && facts.size <= MOST_INLINED {
            let names = function.arguments.iter().copied().zip(operands).collect();
            let outer = self.site.inlined.replace((function.first, names));
            let result = self.lower(function.body);
            self.site.inlined = outer;
            return result;
        }
        let body = self.function(id, &mut operands)?;
        let kind = if facts.has_dice { Kind::RollCall } else { Kind::Call };
        self.at(span).node(kind(body, arguments.len()), &operands)
    }

    /// The body of a function. Adds the captures that it takes to `operands`.
    fn function(&mut self, id: FunctionId, operands: &mut Vec<NodeId>) -> Result<BodyId, Limit> {
        if !self.lowered.contains_key(&id) {
            self.lower_function(id)?;
        }
        let (body, captures) = self.lowered[&id].clone();
        for capture in captures {
            operands.push(self.node(capture)?);
        }
        Ok(body)
    }

    fn lower_function(&mut self, id: FunctionId) -> Result<(), Limit> {
        let function = &self.program[id];
        let span = self.program[function.body].span;
        let (mut constants, mut captures) = (Vec::new(), Vec::new());
        self.meter.work(20 * self.program.function_count() as u64)?;
        for capture in self.program.captures(id) {
            let node = self.node(capture)?;
            match self.site.body.constant(node) {
                Some(value) => constants.push((capture, Kind::Constant(value.clone()))),
                None => captures.push(capture),
            }
        }
        let inputs =
            function.arguments.iter().chain(&captures).enumerate().map(|(slot, &name)| (name, Kind::Input(slot)));
        let outer = std::mem::take(&mut self.site);
        for (name, kind) in inputs.chain(constants) {
            let node = self.at(span).node(kind, &[])?;
            self.site.names.insert(name, node);
        }
        let body = BodyId(self.functions.len());
        self.functions.push(None);
        self.lowered.insert(id, (body, captures));
        let result = self.lower(function.body)?;
        self.functions[body.0] = Some((std::mem::replace(&mut self.site, outer).body, result));
        Ok(())
    }

    fn statistic(&mut self, measure: Measure<ExprId>, subject: ExprId, span: Span) -> Lowered {
        let subject = self.node(subject)?;
        let measure = measure.try_map(|level| self.lower(level))?;
        let level = match measure {
            Measure::Percentile(level) if self.site.body[level].axes != Axes::default() => Some(level),
            _ => None,
        };
        let number = *self.study_numbers.entry((subject, level)).or_insert(self.studies.len());
        if number == self.studies.len() {
            let key = self.site.body.frontier(subject, self.meter)?.into_iter().chain(level).collect();
            self.studies.push(Study { subject, measures: Vec::new(), key });
        }
        let measures = &mut self.studies[number].measures;
        let item = measures.iter().position(|&other| other == measure).unwrap_or(measures.len());
        measures.extend((item == measures.len()).then_some(measure));
        let operands: Vec<_> = [subject].into_iter().chain(level).collect();
        let study = self.at(span).node(Kind::Study(number), &operands)?;
        self.at(span).node(Kind::Item(item), &[study])
    }
}
