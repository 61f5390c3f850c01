//! The built-in games against their sources' figures, and their checks against broken rules.

use oddsmith::{Model, Verdict};

use crate::support::{files_under, json, root};

#[track_caller]
fn ask(game: &str, settings: &str, query: &str) -> String {
    let settings = settings.split_whitespace().filter_map(|setting| setting.split_once('='));
    settings
        .fold(Model::builtin(game).unwrap().question(), |question, (name, value)| question.set(name, value))
        .ask(query)
        .unwrap()
        .to_string()
}

#[test]
fn deadfire_replays_the_pages_worked_example_under_every_scale() {
    for scale in ["wiki", "realtime", "turn_based", "poe1"] {
        let steps = &json(&format!("explain deadfire scale={scale} --given 'roll == 90'"))["steps"];
        assert_eq!(steps["score"]["outcomes"][0]["value"], "104");
        assert_eq!(steps["result"]["outcomes"][0]["value"], "crit");
    }
}

#[test]
fn only_the_realtime_scale_fits_the_logged_rolls() {
    let fits = |scale: &&str| {
        let at =
            |logged| ask("deadfire", &format!("scale={scale} accuracy=0 defense=0"), &format!("P({logged})")) == "1";
        ["miss given score == 23", "graze given score == 26", "graze given score == 45", "hit given score == 50"]
            .map(|log| at(format!("band == {log}")))
            == [true; 4]
    };
    assert_eq!(["wiki", "realtime", "turn_based", "poe1"].into_iter().filter(fits).collect::<Vec<_>>(), ["realtime"]);
}

#[test]
fn deadfire_stacks_its_modifiers() {
    // 25% and 15% of hits become crits, independently.
    assert_eq!(ask("deadfire", "perfect_aim=true merciless_gaze=true", "P(result == crit)"), "257/800");
    // 16 × 1.25 × 1.3, as a crit's 12 penetration doubles 6 armor.
    assert_eq!(ask("deadfire", "penetration=8 armor=6", "mean(damage given result == crit)"), "26");
    // -50% counts as -1 and -25% as -1/3, so 16 / (1 + 4/3).
    assert_eq!(ask("deadfire", "scale=realtime armor=8", "mean(damage given result == graze)"), "48/7");
}

#[test]
fn lusternias_two_readings_have_their_closed_forms() {
    assert_eq!(ask("lusternia", "c=1/2 d=1", "mean(damage)"), "9345/4096");
    assert_eq!(ask("lusternia", "c=1/2 d=1 rule=prose", "mean(damage)"), "7/2");
    assert_eq!(ask("lusternia", "c=1 immune=true", "mean(damage)"), "100");
}

#[test]
fn daggerfall_has_the_pages_figures() {
    for (settings, query, value) in [
        ("skill=37", "to_hit", "37"),
        ("skill=37 material=orcish", "to_hit", "87"),
        ("target_armor_right_arm=17", "armor_penalty given part == right_arm", "85"),
        ("level=4 phobia_of=undead target=zombie", "group_damage", "-4"),
        ("level=7 bonus_vs=animals target=rat", "group_damage", "7"),
        ("behind=true backstabbing=50", "to_hit", "100"),
        ("max_health=80 health=10 adrenaline_rush=improved", "to_hit", "58"),
        ("strength=20 weapon=dagger material=iron swing=up", "hit", "0"),
        ("target=skeletal_warrior weapon=mace material=silver", "blow", "13"),
    ] {
        assert_eq!(ask("daggerfall", settings, &format!("mean({query})")), value, "{settings}");
    }
}

/// These figures come from running the game's own combat functions.
#[test]
fn daggerfall_source_has_the_games_figures() {
    for (settings, query, value) in [
        ("", "P(hit)", "31/50"),
        ("", "mean(damage)", "279/50"),
        ("target=spriggan", "P(hit)", "9/100"),
        ("target=warrior", "P(hit)", "13/25"),
        ("skill=100 material=daedric", "P(hit)", "97/100"),
        ("target=daedra_lord material=mithril", "P(hit)", "3/100"),
        ("swing=down_right", "mean(damage)", "469/100"),
        ("level=2 expertise=true", "mean(damage)", "32/5"),
        ("strength=49", "mean(damage)", "124/25"),
        ("target=skeletal_warrior weapon=mace", "mean(damage)", "24/25"),
        ("target=skeletal_warrior weapon=mace imported_weapon=true", "mean(damage)", "52/25"),
        ("target=werewolf", "mean(damage)", "0"),
        ("target=werewolf weapon=unarmed", "mean(damage)", "17/4"),
        ("adrenaline_rush=normal health=11", "P(hit)", "67/100"),
        ("adrenaline_rush=normal health=12", "P(hit)", "31/50"),
        ("behind=true backstabbing=30", "mean(damage)", "1656/125"),
        ("attacker=warrior weapon=longsword", "P(hit)", "1721/2000"),
        ("attacker=rat", "gate_chance", "1025/2048"),
    ] {
        assert_eq!(ask("daggerfall-source", &format!("target_agility=50 {settings}"), query), value, "{settings}");
    }
}

#[test]
fn every_game_and_example_proves_its_checks() {
    let examples = files_under(&root().join("examples"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "odds"));
    let examples: Vec<_> =
        examples.map(|path| Model::inline(&std::fs::read_to_string(path).unwrap()).unwrap()).collect();
    assert!(examples.len() >= 8);
    for model in Model::builtins().map(|name| Model::builtin(name).unwrap()).chain(examples) {
        assert_eq!(model.question().verify().unwrap().verdict(), Verdict::Proved, "{}", model.source());
    }
}

#[test]
fn breaking_a_rule_makes_a_check_fail() {
    for (game, rule, broken, setting) in [
        ("deadfire", "score >= scale.crit_from", "score > scale.crit_from", ("accuracy", "50")),
        ("deadfire", "crit => if chance(crit_to_hit)", "crit => if chance(hit_to_graze)", ("crit_to_hit", "10%")),
        ("deadfire", "graze => graze_factor", "graze => hit_factor", ("accuracy", "50")),
        ("lusternia", "promoted(4)", "promoted(3)", ("c", "50%")),
        ("lusternia", "crushing(4)", "crushing(3)", ("rule", "prose")),
        ("daggerfall", "to_hit > roll", "to_hit >= roll", ("skill", "50")),
        ("daggerfall", "if backstab then 3", "if backstab then 2", ("behind", "true")),
        ("daggerfall-source", "roll <= clamp(to_hit, 3, 97)", "roll <= to_hit", ("skill", "100")),
        ("daggerfall-source", "chance(gate_chance) and lands", "lands", ("attacker", "rat")),
    ] {
        let source = Model::builtin(game).unwrap().source().to_owned();
        let holds = |text: &str| {
            let question = Model::inline(text).unwrap().question().set(setting.0, setting.1);
            if setting.0 == "behind" { question.set("backstabbing", 40) } else { question }
                .dist()
                .unwrap()
                .checks_hold()
        };
        assert!(holds(&source) && !holds(&source.replace(rule, broken)), "{game}: {rule}");
    }
}
