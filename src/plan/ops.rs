//! What each operator and pattern gives, for the planner's folding and the engine alike.

use std::cmp::Ordering;

use super::{Cause, Stop, Value};
use crate::lang::Span;
use crate::lang::program::{Op, Type};
use crate::math::{Interval, Limit, Meter, Number, Ratio};

/// No operand is a fault or absent.
#[inline]
pub fn apply(op: Op, operands: &[&Value], span: Span, meter: &Meter) -> Result<Value, Limit> {
    let result = match *operands {
        [Value::Number(a), Value::Number(b)] => binary(op, a, b, span, meter),
        _ => other(op, operands, span, meter),
    };
    result.or_else(|stop| match stop {
        Stop::Limit(limit @ (Limit::NumberSize | Limit::Degree)) => Ok(Value::fault(Cause::Limit(limit), span)),
        stop => stop.deferred(),
    })
}

/// The number of the first arm that holds `value`.
pub fn arm(arms: &[Vec<Interval>], ty: Type, value: &Value, span: Span) -> Result<Value, Stop> {
    let found = match value {
        Value::Infinite => arms.iter().position(|ranges| ranges.iter().any(|range| range.high.is_none())),
        _ => {
            let number = value.number(span)?;
            arms.iter().position(|ranges| ranges.iter().any(|range| range.contains(number)))
        }
    };
    match found {
        Some(index) => Ok(Number::from(index).into()),
        None => Err(Cause::Gap(value.number(span)?.clone(), ty).at(span)),
    }
}

#[inline]
fn compare(op: Op, order: Ordering) -> Value {
    Value::from(match op {
        Op::Equal => order.is_eq(),
        Op::Unequal => order.is_ne(),
        Op::Less => order.is_lt(),
        Op::AtMost => order.is_le(),
        Op::Greater => order.is_gt(),
        _ => order.is_ge(),
    })
}

#[inline]
fn binary(op: Op, a: &Number, b: &Number, span: Span, meter: &Meter) -> Result<Value, Stop> {
    if a.to_i64().is_none() || b.to_i64().is_none() {
        meter.number(if op == Op::Multiply { a.bits() + b.bits() } else { a.bits().max(b.bits()) })?;
        // Dividing whole numbers takes a gcd, which their cost does not allow for.
        let is_long_division = matches!(op, Op::Divide | Op::Mod) && a.is_whole() && b.is_whole();
        meter.work(a.cost_with(b) * if is_long_division { 10 } else { 1 })?;
    }
    Ok(Value::Number(match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Divide | Op::Mod if b.is_zero() => return Err(Cause::DivisionByZero.at(span)),
        Op::Divide => a / b,
        Op::Mod => a.modulo(b),
        Op::Power => power(a, b, span, meter)?,
        Op::Min => a.min(b).clone(),
        Op::Max => a.max(b).clone(),
        Op::Given if b.is_zero() => return Ok(Value::Absent),
        Op::Given => a.clone(),
        _ => return Ok(compare(op, a.cmp(b))),
    }))
}

fn power(base: &Number, exponent: &Number, span: Span, meter: &Meter) -> Result<Number, Stop> {
    if !exponent.is_whole() {
        return Err(Cause::NotWhole("an exponent", exponent.clone()).at(span));
    }
    if base.is_zero() && exponent.is_negative() {
        return Err(Cause::DivisionByZero.at(span));
    }
    if base.bits() == 1 {
        // The powers of 0, 1 and -1 repeat, however large the exponent.
        let is_odd = !exponent.modulo(&Number::int(2)).is_zero();
        return Ok(base.pow(if exponent.is_zero() { 0 } else { 2 - u64::from(is_odd) }));
    }
    let count = exponent.to_i64().ok_or(Limit::NumberSize)?.unsigned_abs();
    meter.number((base.bits() - 1).saturating_mul(count))?;
    let limbs = base.bits().saturating_mul(count) / 64;
    meter.work(200 + 10 * limbs * limbs.isqrt())?;
    Ok(if exponent.is_negative() { base.recip().pow(count) } else { base.pow(count) })
}

fn other(op: Op, operands: &[&Value], span: Span, meter: &Meter) -> Result<Value, Stop> {
    match (op, operands) {
        (Op::Clamp, &[value, low, high]) => {
            if let (Value::Number(low), Value::Number(high)) = (low, high)
                && low > high
            {
                return Err(Cause::EmptyRange(low.clone(), high.clone()).at(span));
            }
            let raised = apply(Op::Max, &[value, low], span, meter)?.needed()?;
            Ok(apply(Op::Min, &[&raised, high], span, meter)?)
        }
        (Op::Given, &[value, condition]) => {
            Ok(if condition.number(span)?.is_zero() { Value::Absent } else { value.clone() })
        }
        (Op::Negate, [Value::Symbolic(ratio)]) => Ok(ratio.negated().into()),
        (Op::Negate, [Value::Infinite]) => Err(Cause::Infinite.at(span)),
        (_, [Value::Infinite]) => Ok(Value::Infinite),
        (_, &[operand]) => Ok(unary(op, operand.number(span)?, meter)?.into()),
        _ => match (operands[0].to_ratio(), operands[1].to_ratio()) {
            (Some(a), Some(b)) => symbolic(op, &a, &b, span, meter),
            _ => infinite(op, operands[0], operands[1], span),
        },
    }
}

fn unary(op: Op, a: &Number, meter: &Meter) -> Result<Number, Limit> {
    meter.work(a.cost_with(a))?;
    Ok(match op {
        Op::Negate => -a,
        Op::Floor => a.floor(),
        Op::Ceil => a.ceil(),
        Op::Trunc => a.trunc(),
        Op::Abs => a.abs(),
        Op::Round => a.round(),
        Op::RoundEven => a.round_even(),
        _ => a.is_zero().into(),
    })
}

fn symbolic(op: Op, a: &Ratio, b: &Ratio, span: Span, meter: &Meter) -> Result<Value, Stop> {
    Ok(match op {
        Op::Add => a.plus(b, meter)?.into(),
        Op::Subtract => a.minus(b, meter)?.into(),
        Op::Multiply => a.times(b, meter)?.into(),
        Op::Divide if b.is_zero() => return Err(Cause::DivisionByZero.at(span)),
        Op::Divide => a.over(b, meter)?.into(),
        Op::Power => {
            let exponent = Value::from(b.clone()).whole("an exponent", span)?.to_i64().ok_or(Limit::Degree)?;
            Limit::Degree.allow(exponent.unsigned_abs())?;
            let power = a.pow(exponent.unsigned_abs(), meter)?;
            if exponent < 0 { Ratio::from(Number::ONE).over(&power, meter)? } else { power }.into()
        }
        // An identity holds at every value of the symbols. Any other comparison depends on their values.
        Op::Equal | Op::Unequal if a == b => compare(op, Ordering::Equal),
        _ => return Err(Cause::Symbol.at(span)),
    })
}

fn infinite(op: Op, a: &Value, b: &Value, span: Span) -> Result<Value, Stop> {
    let finite = |value: &Value| (*value != Value::Infinite).then(|| value.number(span).cloned()).transpose();
    let (x, y) = (finite(a)?, finite(b)?);
    let is_positive = |side: &Option<Number>| side.as_ref().is_none_or(Number::is_positive);
    Ok(match op {
        Op::Add | Op::Max => Value::Infinite,
        Op::Subtract if y.is_some() => Value::Infinite,
        Op::Multiply if is_positive(&x) && is_positive(&y) => Value::Infinite,
        Op::Divide | Op::Power if y.is_some() && is_positive(&y) => Value::Infinite,
        Op::Divide if x.is_some() => Number::ZERO.into(),
        Op::Min => if x.is_some() { a } else { b }.clone(),
        _ if op.is_comparison() => compare(op, x.is_none().cmp(&y.is_none())),
        _ => return Err(Cause::Infinite.at(span)),
    })
}
