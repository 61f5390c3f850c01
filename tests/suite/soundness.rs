//! `proved` is never wrong, and what is derived is right.

use oddsmith::{Model, Question, Reading, Result, Text, Verdict, Verification};
use proptest::prelude::*;

use crate::support::random_model::{int, random_model};
use crate::support::seeded;

fn judged(question: &Question, query: &str, formula: &str) -> Result<Verification> {
    question.clone().show(query).verify_formula(&Text::new("formula", formula), &Reading::default())
}

fn verdict(model: &str, query: &str, formula: &str) -> Result<Verdict> {
    judged(&Model::inline(model)?.question(), query, formula).map(|verification| verification.verdict())
}

/// The value of a formula in the model language, with no model behind it.
fn value(formula: &str, p: &str) -> String {
    let model = Model::inline(&format!("param p: chance = {p}; {formula}")).unwrap();
    model.question().ask("mean(value)").unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_derived_formula_is_the_naive_answer_at_any_point(model in random_model(false), top in 0..98i64) {
        let p = int(top) / int(97);
        let naive = model.brute_force(1, &p).unwrap();
        let mean: oddsmith::BigRational = naive.iter().map(|(value, chance)| value * chance).sum();
        let square: oddsmith::BigRational = naive.iter().map(|(value, chance)| value * value * chance).sum();
        let question = Model::inline(&model.to_string()).unwrap().question();
        for (query, expected) in [("variance(x)", square - &mean * &mean), ("mean(x)", mean)] {
            let form = question.formula(query, &["p"]).unwrap();
            prop_assert_eq!(value(&form.text(), &p.to_string()), expected.to_string(), "{}", model);
        }
    }

    #[test]
    fn a_derived_formula_is_proved_and_a_changed_one_refuted(model in random_model(false), power in 0..6u32) {
        let question = Model::inline(&model.to_string()).unwrap().question().set("p", "0..1");
        let form = question.formula("mean(x)", &["p"]).unwrap();
        for text in [form.text(), form.latex()] {
            prop_assert_eq!(judged(&question, "mean(x)", &text).unwrap().verdict(), Verdict::Proved, "{}\n{}", model, text);
        }
        let changed = format!("{} + p^{power} / 10^12", form.text());
        prop_assert_eq!(judged(&question, "mean(x)", &changed).unwrap().verdict(), Verdict::Refuted, "{}", model);
    }
}

#[test]
fn a_formula_that_is_right_at_every_whole_percent_is_still_refuted() {
    let zero_on_the_grid: String = (0..=100).map(|percent| format!("(100p - {percent})")).collect();
    let found = verdict("param p: chance = 0; chance(p)", "P(value)", &format!("p + {zero_on_the_grid}"));
    assert_eq!(found.unwrap(), Verdict::Refuted);
}

#[test]
fn a_symbol_that_meets_more_than_arithmetic_gives_no_proof() {
    let tiers = "param c: number in 0..5 = 1; floor(c) + chance(c - floor(c))";
    assert_eq!(verdict(tiers, "mean(value)", "c").unwrap(), Verdict::Holds);
    assert_eq!(verdict("param p: chance = 0; 5 * chance(p)", "max(value)", "5 + 0p").unwrap(), Verdict::Refuted);
}

#[test]
fn a_formula_without_a_value_somewhere_gives_no_proof() {
    let model = "param p: chance = 0; chance(p) + 1";
    assert_eq!(verdict(model, "mean(value)", "(1 - p^2) / (1 - p)").unwrap(), Verdict::Holds);
    assert_eq!(verdict("param n: int in 0..3 = 1; n", "mean(value)", "n^2 / n").unwrap(), Verdict::Holds);
}

#[test]
fn a_point_where_the_model_fails_is_an_error() {
    let message = |model, formula| verdict(model, "mean(value)", formula).unwrap_err().to_string();
    assert!(message("param p: chance = 0; chance(2 * p)", "2p").contains("100%"));
    assert!(message("param p: chance = 0; 1 / (37 * p - 11)", "1 / (37p - 11)").contains("p=11/37"));
}

#[test]
fn a_counterexample_meets_the_requirements() {
    let model = "param p: chance = 0 param q: chance = 0 require p == q, \"equal\"; chance(p)";
    assert_eq!(verdict(model, "P(value)", "(p + q) / 2").unwrap(), Verdict::Holds);
    assert_eq!(verdict(model, "P(value)", "p * q").unwrap(), Verdict::Refuted);
}

#[test]
fn nothing_to_test_is_no_success() {
    assert!(verdict("param n: int in 1..3 = 1 require n > 5, \"large\"; n", "mean(value)", "n").is_err());
    assert!(verdict("param n: int = 1; n", "mean(value)", "n").unwrap_err().to_string().contains("LOW..HIGH"));
    assert!(Model::inline("d6").unwrap().question().verify().is_err());
}

#[test]
fn closed_forms_cover_ratios_kinks_and_fights() {
    let form = |model, query, names: &[&str]| {
        Model::inline(model).unwrap().question().formula(query, names).map(|form| form.text())
    };
    let coins = "param p: chance = 1/2 output a = chance(p) output b = chance(p)";
    assert_eq!(form(coins, "P(a and b given a or b)", &["p"]).unwrap(), "p / (2 - p)");
    assert_eq!(form(coins, "mean(attacks_to_kill(a, 3))", &["p"]).unwrap(), "3 / p");
    assert_eq!(form(coins, "variance(attacks_to_kill(a, 3))", &["p"]).unwrap(), "3 * (1 - p) / p^2");
    assert_eq!(form("param n: int in 1..20 = 6; dice(1, n)", "P(value == 1)", &["n"]).unwrap(), "1 / n");
    let kinked = form("param n: int in 0..30 = 6; d20 <= n", "P(value)", &["n"]).unwrap();
    assert_eq!(kinked, "if n <= 20 then n / 20\nelse 1");
    assert!(
        form("param n: int in 1..12 = 6; dice(n, 2)", "P(value == n)", &["n"])
            .unwrap_err()
            .message()
            .contains("no closed form")
    );
}

#[test]
fn an_equation_is_not_proved_by_dropping_its_left_side() {
    let model = "param c: chance = 0; chance(c)";
    assert!(verdict(model, "P(value)", "c(1 + c) = c").is_err());
    assert_eq!(verdict(model, "P(value)", "f(c) = c").unwrap(), Verdict::Proved);
}

#[test]
fn an_impossible_condition_hides_no_other_part_of_a_check() {
    let model = Model::inline(
        r#"param n: int in 0..3 = 0 output x = d6 check "a" for n: P(x == 1 given n > 0) == 1/6 and n > 0"#,
    )
    .unwrap();
    assert_eq!(model.question().verify().unwrap().verdict(), Verdict::Refuted);
    assert!(!model.question().dist().unwrap().checks_hold());
}

#[test]
fn a_default_that_leaves_its_range_is_a_point_where_the_model_fails() {
    let model = "param a: chance = 0 param b: chance = 2 * a; chance(a)";
    assert!(verdict(model, "P(value)", "a").unwrap_err().message().contains("default"));
}

#[test]
fn the_grid_tries_the_numbers_that_the_model_writes() {
    let model = "param a: number = 1; if a > 1234 and a < 1235 then 0 else a";
    assert_eq!(verdict(model, "mean(value)", "a").unwrap(), Verdict::Refuted);
}
