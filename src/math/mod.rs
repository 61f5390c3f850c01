//! Floor 1: exact numbers, distributions, polynomials, the kernels and the work budget.

mod budget;
mod decimal;
mod fight;
mod gcd;
mod interval;
mod number;
mod poly;
mod ratio;
mod sign;
mod weight;
pub mod kernels;
mod reduce;
mod tally;

pub use budget::{Budget, Limit, Meter};
pub use decimal::Decimal;
pub use fight::Fight;
pub use gcd::gcd;
pub use interval::Interval;
pub use number::Number;
pub use poly::Poly;
pub use ratio::Ratio;
pub use sign::Sign;
pub use weight::Weight;
pub use kernels::{End, fraction_texts};
pub use reduce::reduce;
pub use tally::Tally;
