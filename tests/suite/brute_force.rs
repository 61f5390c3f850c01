//! The engine against a naive enumerator, on random small models.

use std::collections::BTreeMap;

use oddsmith::{Answer, BigRational, Model};
use proptest::prelude::*;

use crate::support::random_model::{int, random_model};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_distribution_or_its_fault_is_the_naive_one(model in random_model(true), n in -3..4i64, quarters in 0..5i64) {
        let p = int(quarters) / int(4);
        let found = Model::inline(&model.to_string()).unwrap().question().set("n", n).set("p", &p).dist();
        match (found, model.brute_force(n, &p)) {
            (Ok(found), Some(naive)) => {
                let naive: Vec<_> = naive.into_iter().map(|(value, chance)| (Answer::Number(value), chance)).collect();
                prop_assert_eq!(found.get("x").unwrap().outcomes().collect::<Vec<_>>(), naive, "{}", model);
            }
            (Err(error), None) => prop_assert!(error.message().contains("division by zero"), "{error}"),
            (found, naive) => prop_assert!(false, "{model}\ngave {:?}, not {naive:?}", found.map(|_| "an answer")),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn rows_that_share_work_each_get_their_own_answer(model in random_model(false)) {
        let question = Model::inline(&model.to_string()).unwrap().question().set("p", "0,1/3").set("n", "-1..2");
        let table = question.show("mean(x)").show("variance(x)").show("median(x)").show("mean(x given x > n)").table().unwrap();
        for row in table.rows() {
            let [Answer::Number(p), Answer::Number(n), answers @ ..] = &row[..] else { panic!("{row:?}") };
            let naive = model.brute_force(n.to_string().parse().unwrap(), p).unwrap();
            prop_assert_eq!(answers, statistics(&naive, n), "{}", model);
        }
    }
}

fn statistics(chances: &BTreeMap<BigRational, BigRational>, floor: &BigRational) -> [Answer; 4] {
    let sum = |of: &dyn Fn(&BigRational) -> BigRational| {
        chances.iter().map(|(value, chance)| of(value) * chance).sum::<BigRational>()
    };
    let mean = sum(&Clone::clone);
    let variance = sum(&|value| (value - &mean).pow(2));
    let median = chances.keys().find(|&edge| sum(&|value| int((value <= edge).into())) * int(2) >= int(1)).unwrap();
    let above = sum(&|value| int((value > floor).into()));
    let conditional = if above == int(0) {
        Answer::Empty
    } else {
        Answer::Number(sum(&|value| value * int((value > floor).into())) / above)
    };
    [Answer::Number(mean), Answer::Number(variance), Answer::Number(median.clone()), conditional]
}
