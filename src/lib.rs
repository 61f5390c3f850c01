#![allow(dead_code, unused_imports)]
mod engine;
mod games;
mod lang;
mod math;
mod plan;
mod report;
mod verify;
