#![allow(dead_code, unused_imports)]
mod math;
mod report;
mod verify;
