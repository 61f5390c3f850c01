//! The tests that go through the public API or the built program. They are one crate, so that they link once.

mod brute_force;
mod commands;
mod docs;
mod fights;
mod files;
mod floors;
mod formats;
mod gallery;
mod games;
mod language;
mod limits;
mod pages;
mod readers;
mod soundness;
mod support;
