//! Uses the library: an exact answer, a wiki table, and a proof. Run it with `cargo run --example crit_table`.

use oddsmith::{Format, Model, Reading, Report, Result, Text};

fn main() -> Result<()> {
    let attack = Model::builtin("deadfire")?.question().set("defense", 25);

    let chance = attack.clone().set("accuracy", 50).ask("P(result == crit)")?;
    println!("At 50 accuracy, a crit has a chance of {chance}.\n");

    let table = attack.clone().set("accuracy", "25..125:25").show("P(result)").table()?;
    println!("{}", table.render(Format::Wiki));

    let formula = Text::new("the formula", "min(100, max(0, Accuracy − 25)) / 100");
    let verification = attack.show("P(result == crit)").verify_formula(&formula, &Reading::default())?;
    println!("The formula is {}.", verification.verdict());
    Ok(())
}
