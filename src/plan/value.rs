//! The values that flow through a plan.

use std::sync::Arc;

use super::{Cause, Fault, Stop};
use crate::lang::Span;
use crate::math::{Number, Poly, Ratio};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Bools and labels too.
    Number(Number),
    /// Never a constant.
    Symbolic(Arc<Ratio>),
    /// The attacks that a harmless attack needs.
    Infinite,
    /// A study's answers, or the ends of a band's ranges.
    List(Arc<Vec<Value>>),
    /// A fault is a value until a result needs it. So the order of work is free, and yet only what can
    /// happen is an error.
    Fault(Arc<Fault>),
    /// No value: a roll in a branch not taken, an outcome that `given` excludes, or a blank cell.
    Absent,
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

impl From<Ratio> for Value {
    fn from(ratio: Ratio) -> Self {
        ratio.as_constant().map_or_else(|| Self::Symbolic(Arc::new(ratio)), Self::Number)
    }
}

impl Value {
    pub fn symbol(symbol: usize) -> Self {
        Ratio::from(Poly::symbol(symbol)).into()
    }

    pub fn fault(cause: Cause, span: Span) -> Self {
        Self::Fault(Arc::new(Fault { cause, span }))
    }

    /// Whether anything computed from this is just this.
    #[inline]
    pub fn spreads(&self) -> bool {
        matches!(self, Self::Fault(_) | Self::Absent)
    }

    /// Whether this is a statistic whose condition cannot happen.
    pub fn is_impossible(&self) -> bool {
        matches!(self, Self::Fault(fault) if fault.cause == Cause::ImpossibleCondition)
    }

    /// Raises a fault, now that the value is needed.
    pub fn needed(self) -> Result<Self, Stop> {
        match self {
            Self::Fault(fault) => Err(Stop::Fault(fault)),
            value => Ok(value),
        }
    }

    #[inline]
    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_truth(&self) -> Option<bool> {
        self.as_number().map(|number| !number.is_zero())
    }

    pub fn to_ratio(&self) -> Option<Ratio> {
        match self {
            Self::Number(number) => Some(number.clone().into()),
            Self::Symbolic(ratio) => Some((**ratio).clone()),
            _ => None,
        }
    }

    /// The number that this must be for the operation at `span`.
    pub fn number(&self, span: Span) -> Result<&Number, Stop> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Fault(fault) => Err(Stop::Fault(fault.clone())),
            Self::Symbolic(_) => Err(Cause::Symbol.at(span)),
            Self::Infinite | Self::List(_) | Self::Absent => Err(Cause::Infinite.at(span)),
        }
    }

    /// The whole number that this must be, as `role`.
    pub fn whole(&self, role: &'static str, span: Span) -> Result<&Number, Stop> {
        let number = self.number(span)?;
        if number.is_whole() { Ok(number) } else { Err(Cause::NotWhole(role, number.clone()).at(span)) }
    }

    /// About the memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> u64 {
        match self {
            Self::Number(number) if number.small().is_none() => 120 + number.bits() / 4,
            Self::Symbolic(ratio) => 1200 + 8 * (ratio.top().size() + ratio.bottom().size()),
            Self::List(items) => items.iter().map(|item| 32 + item.heap_bytes()).sum(),
            Self::Fault(_) => 100,
            _ => 0,
        }
    }
}
