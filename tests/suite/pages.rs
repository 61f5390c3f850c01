//! Published tables: reading them, judging them and putting them right.

use oddsmith::{Format, Model, Numbers, Page, PageCheck, Question, Reading, Report, Result, Style, Text, Verdict};
use proptest::prelude::*;

use crate::files::savings;
use crate::support::random_model::random_model;
use crate::support::seeded;

const FORMATS: [Format; 6] = [Format::Text, Format::Csv, Format::Tsv, Format::Markdown, Format::Wiki, Format::Html];

fn check(question: &Question, page: &str) -> Result<PageCheck> {
    question.verify_table(&Page::new(Text::new("page", page)), &Reading::default())
}

fn game(name: &str) -> Question {
    Model::builtin(name).unwrap().question()
}

fn style() -> impl Strategy<Value = Style> {
    let numbers = prop::option::of(prop::sample::select(&[Numbers::Fraction, Numbers::Percent, Numbers::Decimal][..]));
    (prop::sample::select(&FORMATS[..]), numbers, prop::option::of(0..5u8)).prop_map(|(format, numbers, digits)| {
        let style = numbers.into_iter().fold(Style::new(format), Style::numbers);
        digits.into_iter().fold(style, Style::digits)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn our_own_table_reads_back_and_one_changed_cell_is_found(model in random_model(false), style in style()) {
        // `tag` is 777 + n, and `slip` changes it in the row where n is 2.
        let with = |slip| Model::inline(&format!("{model} output tag = 777 + n + (n == 2) * {slip} output high = x > n")).unwrap().question();
        let page = |slip| with(slip).set("n", "-1..2").table().unwrap().render(style);
        let right = check(&with(0), &page(0)).unwrap();
        prop_assert_eq!((right.verdict(), right.checked()), (Verdict::Proved, 12), "{}\n{}", page(0), right.render(Format::Text));
        let wrong = check(&with(0), &page(5)).unwrap();
        prop_assert_eq!(wrong.wrong().map(|(_, row, column)| (row, column)).collect::<Vec<_>>(), [(4, "mean(tag)")]);
        prop_assert_eq!(check(&with(0), str::from_utf8(wrong.fixed()).unwrap()).unwrap().verdict(), Verdict::Proved);
    }
}

#[test]
fn every_kind_of_column_reads_back_in_every_format() {
    let gaps = Model::inline("enum K { odd, even } let roll = d4 output k = if mod(roll, 2) == 1 then odd else even")
        .unwrap()
        .question();
    for (question, axis, shows) in [
        (game("deadfire"), ("accuracy", "-100,0,28,127"), &["bands(roll, band)", "P(result)"][..]),
        (
            game("deadfire"),
            ("accuracy", "0,50"),
            &["mean(damage given result == crit)", "stddev(damage)", "percentile(damage, 90%)", "median(result)"],
        ),
        (game("lusternia"), ("c", "0..1:1/3"), &[]),
        (game("lusternia"), ("c", "1/1000,999999/1000000"), &[]),
        (
            game("daggerfall-source"),
            ("material", "all"),
            &["P(hit)", "mean(attacks_to_kill(damage * (material > iron), 9))"],
        ),
        (gaps, ("need", "1..4"), &["bands(roll, k)", "P(roll >= need)"]),
    ] {
        let table = shows
            .iter()
            .fold(question.clone().set(axis.0, axis.1), |question, show| question.show(show))
            .table()
            .unwrap();
        for format in FORMATS {
            let page = table.render(format);
            let found = check(&question, &page).unwrap();
            let cells = table.rows().count() * (table.columns().count() - 1);
            assert_eq!(
                (found.verdict(), found.checked()),
                (Verdict::Proved, cells),
                "{page}\n{}",
                found.render(Format::Text)
            );
        }
    }
}

#[test]
fn a_fix_changes_only_the_wrong_cell_however_the_page_was_saved() {
    let page = |cell| {
        format!(
            "Café.\n{{| class=\"wikitable\"\n! rowspan=2 | [[Accuracy]] !! colspan=2 | Chance\n|-\n! Miss !! Crit<ref>a | b</ref>\n|-\n| 10 || 47% || {{{{n/a}}}}\n|-\n| 40\n| style=\"color:red\" | 17.0&nbsp;%\n| '''{cell}'''\n|}}\n"
        )
    };
    for (wrong, right) in savings(&page("14%")).into_iter().zip(savings(&page("13%"))) {
        let found = game("deadfire")
            .verify_table(&Page::new(Text::decode("page", &wrong).unwrap()), &Reading::default())
            .unwrap();
        assert_eq!(found.wrong().collect::<Vec<_>>(), [(1, 2, "Crit")]);
        assert_eq!(found.fixed(), right);
    }
}

#[test]
fn a_wrong_formula_is_fixed_to_one_that_is_proved() {
    let prose = game("lusternia").set("rule", "prose");
    let found = check(&prose, include_str!("../../examples/pages/lusternia-tiers.wiki")).unwrap();
    assert_eq!((found.checked(), found.wrong().count()), (18, 8));
    assert_eq!(check(&prose, str::from_utf8(found.fixed()).unwrap()).unwrap().verdict(), Verdict::Proved);
}

#[test]
fn a_figure_that_was_cut_off_is_called_that() {
    let found = check(&Model::inline("2d6").unwrap().question(), "Value,Chance\n7,16.6%\n2,2.8%\n").unwrap();
    assert_eq!(found.wrong().count(), 1);
    assert!(found.render(Format::Text).contains("cut off"));
}

#[test]
fn what_was_not_checked_is_no_proof() {
    let verdict = |page| check(&game("deadfire"), page).map(|found| found.verdict());
    assert_eq!(verdict("Accuracy,Crit\n41,14%\n50,see talk page\n").unwrap(), Verdict::Holds);
    assert_eq!(verdict("Accuracy,Crit,Parry\n41,14%,5%\n").unwrap(), Verdict::Holds);
    assert_eq!(verdict("Accuracy,Crit,Notes\n41,14%,the default\n").unwrap(), Verdict::Proved);
    assert!(verdict("Colour,Size\nred,3\n").unwrap_err().to_string().contains("--column"));
    assert!(verdict("Edge,Crit\n10,10%\n20,20%\n").unwrap_err().to_string().contains("--column"));
    assert!(verdict("Only prose here.\n").is_err());
}

#[test]
fn columns_can_be_named_by_hand() {
    let page =
        Page::new(Text::new("page", "| Need | Odds |\n|---|---|\n| 20 | 0.098 |\n| 19 | 0.191 |\n| 1 | 1 in 1 |\n"));
    let page = page.column("Need", "n").column("2", "P(value >= n)");
    let found = Model::inline("2d20kh1").unwrap().question().verify_table(&page, &Reading::default()).unwrap();
    assert_eq!(found.wrong().collect::<Vec<_>>(), [(1, 2, "Odds")]);
}

#[test]
fn bare_numbers_above_one_are_percentages() {
    let found = check(&game("deadfire"), "Accuracy,Miss,Crit\n41,16,14\n50,7,25\n").unwrap();
    assert_eq!(found.fixed(), b"Accuracy,Miss,Crit\n41,16,14\n50,7,23\n");
}

#[test]
fn a_row_is_not_judged_at_settings_that_were_not_understood() {
    assert!(check(&game("deadfire"), "Acc.,Def.,Miss\n99,5,16%\n").is_err());
    let unreadable = "{|\n!Accuracy!!Crit\n|-\n|41||14%\n|}\n{|\n!Attack!!Crit\n|-\n|500 Accuracy vs 25 Will||3%\n|}";
    assert_eq!(check(&game("deadfire"), unreadable).unwrap().verdict(), Verdict::Holds);
}

#[test]
fn a_formula_is_fixed_in_its_own_style() {
    let reading = Reading::default().bind("q", "c");
    for (row, wrong, right) in [
        (
            "{|\n!Tier!!Chance\n|-\n|Crushing||CELL\n|}",
            "<math>q^3</math>",
            r"<math>q^{2} \left(1 - q^{2}\right)</math>",
        ),
        ("{|\n!Tier!!Chance\n|-\n|Crushing||CELL\n|}", "q²−q³", "q²(1 − q²)"),
        (
            "<table><tr><th>Tier<th>Chance<tr><td>Crushing<td>CELL</table>",
            "q<sup>3</sup>",
            "q<sup>2</sup>(1 - q<sup>2</sup>)",
        ),
        ("| Tier | Chance |\n|---|---|\n| Crushing | CELL |\n", "`2 * q`", "`q^2 * (1 - q^2)`"),
    ] {
        let page = Page::new(Text::new("page", row.replace("CELL", wrong)));
        let found = game("lusternia").verify_table(&page, &reading).unwrap();
        assert_eq!(str::from_utf8(found.fixed()).unwrap(), row.replace("CELL", right));
    }
}

#[test]
fn the_report_says_what_it_assumed_and_what_it_left_out() {
    let page = "<math>a/100</math>\n{|\n!Accuracy!!Crit\n|-\n|41||<math>14/100</math>\n|}";
    let report = check(&game("deadfire"), page).unwrap().render(Format::Text);
    assert!(report.contains("defense=27") && report.contains("1 formula outside the tables"), "{report}");
}
