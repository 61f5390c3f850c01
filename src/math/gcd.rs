//! The greatest common divisor of big numbers.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

pub fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let (large, small) = if a >= b { (a, b) } else { (b, a) };
    if small.is_zero() { large.clone() } else { small.gcd(&(large % small)) }
}
