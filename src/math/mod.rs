//! Floor 1: exact numbers, distributions, polynomials, the kernels and the work budget.

mod budget;
mod decimal;
mod gcd;
mod number;

pub use budget::{Budget, Limit, Meter};
pub use decimal::Decimal;
pub use gcd::gcd;
pub use number::Number;
