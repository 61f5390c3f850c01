#![allow(dead_code, unused_imports)]
mod lang;
mod math;
mod plan;
mod report;
mod verify;
