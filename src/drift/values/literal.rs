//! Whether a stated value is the one that the code has. `60_000`, "60 s" and "1 minute" are the same.

use crate::text::phrase::thousands;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// They are of two kinds, or the text describes a value and does not give it.
    Unknown,
    /// With the true value, in the style of the stated one.
    Other(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Measure {
    Time,
    Size,
    Share,
}

const KIB: f64 = 1024.0;
/// Each with its names, and with what it may be worth in the first of its measure.
const UNITS: &[(Measure, &[&str], &[f64])] = &[
    (Measure::Time, &["s", "sec", "secs", "second", "seconds", "秒"], &[1.0]),
    (Measure::Time, &["ms", "millisecond", "milliseconds", "毫秒", "ミリ秒"], &[0.001]),
    (Measure::Time, &["m", "min", "mins", "minute", "minutes", "分", "分钟"], &[60.0]),
    (Measure::Time, &["h", "hr", "hrs", "hour", "hours", "小时", "時間"], &[3600.0]),
    (Measure::Time, &["d", "day", "days", "天", "日"], &[86_400.0]),
    (Measure::Time, &["w", "week", "weeks"], &[604_800.0]),
    (Measure::Size, &["b", "byte", "bytes"], &[1.0]),
    (Measure::Size, &["k", "kb", "kib", "ki"], &[KIB, 1e3]),
    (Measure::Size, &["M", "mb", "mib", "mi", "million"], &[KIB * KIB, 1e6, KIB * 1e3]),
    (Measure::Size, &["g", "gb", "gib", "gi"], &[KIB * KIB * KIB, 1e9]),
    (Measure::Share, &["%", "percent"], &[0.01]),
];
/// Two bare numbers that differ by one of these may be in two units.
const FACTORS: &[f64] = &[60.0, 1e3, KIB, 3600.0, 6e4, 86_400.0, 1e6, KIB * KIB];
const SWITCHES: &[[&str; 2]] = &[["false", "true"], ["no", "yes"], ["off", "on"], ["disabled", "enabled"], ["0", "1"]];
/// Words that say that there is no one default.
const NO_VALUE: &[&str] = &[
    "none", "null", "nil", "undefined", "unset", "empty", "auto", "all", "required", "optional", "n/a", "random",
    "unlimited",
];
const THIS_MACHINE: &[&str] = &["localhost", "127.0.0.1"];

type Unit = (Measure, &'static [f64]);

fn unit(name: &str) -> Option<Unit> {
    let called = |name: &str| UNITS.iter().find(|(_, names, _)| names.contains(&name));
    called(name).or_else(|| called(&name.to_ascii_lowercase())).map(|(measure, _, worth)| (*measure, *worth))
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

struct Quantity<'t> {
    number: f64,
    digits: &'t str,
    unit: Option<Unit>,
}

fn quantity(text: &str) -> Option<Quantity<'_>> {
    let rest =
        text.strip_prefix('-').unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit() || ",._".contains(c));
    let digits = &text[..text.len() - rest.len()];
    let is_grouped =
        digits.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|whole| whole.len() == 3));
    let number = digits.replace([',', '_'], "").parse().ok().filter(|_| is_grouped)?;
    Some(Quantity { number, digits, unit: if rest.is_empty() { None } else { Some(unit(rest.trim_start())?) } })
}

pub fn number(text: &str) -> Option<f64> {
    quantity(text).filter(|one| one.unit.is_none()).map(|one| one.number)
}

fn are_equal(first: f64, second: f64) -> bool {
    (first - second).abs() <= first.abs() * 1e-9
}

/// What a quantity may be worth: without a unit, it may be in any of the other one's measure.
fn worths(own: Option<Unit>, other: Option<Unit>) -> Vec<f64> {
    match (own, other) {
        (Some((_, worths)), _) => worths.to_vec(),
        (None, None) => vec![1.0],
        (None, Some((measure, _))) => {
            let of_measure = UNITS.iter().filter(|(other, ..)| *other == measure);
            of_measure.flat_map(|(.., worths)| worths.iter().copied()).chain([1.0]).collect()
        }
    }
}

fn compare_quantities(said: &str, stated: &Quantity, truth: &Quantity) -> Likeness {
    let (own, other) = (worths(stated.unit, truth.unit), worths(truth.unit, stated.unit));
    let readings: Vec<f64> = other.iter().flat_map(|from| own.iter().map(move |to| truth.number * from / to)).collect();
    let (small, large) = (stated.number.min(truth.number), stated.number.max(truth.number));
    let is_scaled = FACTORS.iter().any(|factor| are_equal(small * factor, large))
        || (small < 1.0 && are_equal(small * 100.0, large));
    if readings.iter().any(|reading| are_equal(*reading, stated.number)) {
        return Likeness::Same;
    } else if match stated.unit.zip(truth.unit) {
        Some((own, other)) => own.0 != other.0,
        None => stated.unit.or(truth.unit).is_none() && is_scaled,
    } {
        return Likeness::Unknown;
    }
    // A round number near the stated one is in the same unit.
    let oddness = |reading: &f64| (reading / stated.number).ln().abs() + if reading.fract() == 0.0 { 0.0 } else { 2.5 };
    let meant = readings.into_iter().min_by(|a, b| oddness(a).total_cmp(&oddness(b))).unwrap_or(truth.number);
    let digits = match (meant * 1e6).round() / 1e6 {
        whole
            if let Some(mark) = stated.digits.matches([',', '_']).next()
                && whole.fract() == 0.0
                && whole > 0.0 =>
        {
            thousands(whole as usize).replace(',', mark)
        }
        meant => meant.to_string(),
    };
    Likeness::Other(digits + &said[stated.digits.len()..])
}

/// Its row of `SWITCHES`, and whether it is on.
fn switch(text: &str) -> Option<(usize, bool)> {
    let side = |pair: &[&str; 2]| pair.iter().position(|word| word.eq_ignore_ascii_case(text));
    SWITCHES.iter().enumerate().find_map(|(row, pair)| Some((row, side(pair)? == 1)))
}

pub fn compare(said: &str, truth: &str) -> Likeness {
    let plain = |text: &str| {
        text.trim_matches(['/', '.']).to_lowercase().replace(THIS_MACHINE[1], THIS_MACHINE[0]).replace('_', "-")
    };
    let (own, other) = (plain(said), plain(truth));
    // Code starts from one of these, and works out the real default later.
    let is_stand_in =
        matches!(truth, "" | "0" | "-1" | "unknown") || truth.contains([' ', '<', '(']) || NO_VALUE.contains(&&*other);
    match (quantity(said), quantity(truth), switch(said).zip(switch(truth))) {
        _ if own == other => Likeness::Same,
        (Some(stated), Some(truth), _) => match compare_quantities(said, &stated, &truth) {
            Likeness::Other(_) if is_stand_in => Likeness::Unknown,
            likeness => likeness,
        },
        (.., Some(((_, stated), (_, is_on)))) if stated == is_on => Likeness::Same,
        (.., Some(((row, _), (_, is_on)))) => {
            let word = SWITCHES[row][usize::from(is_on)];
            Likeness::Other(if said.starts_with(char::is_uppercase) {
                word[..1].to_uppercase() + &word[1..]
            } else {
                word.to_owned()
            })
        }
        (None, None, None)
            if is_text(said) && switch(said).or(switch(truth)).is_none() && !truth.contains([',', '{', '$']) =>
        {
            // One may leave out a host or a folder that the other has.
            let is_part =
                |whole: &str, part: &str| whole.contains(part) && whole.contains(['/', ':']) && !part.contains("//");
            if is_stand_in || is_part(&own, &other) || is_part(&other, &own) {
                Likeness::Unknown
            } else {
                Likeness::Other(truth.to_owned())
            }
        }
        _ => Likeness::Unknown,
    }
}

/// It is a string as it is, and no description, blank, list or other setting's name.
fn is_text(said: &str) -> bool {
    let is_a_name = said.contains('_') && !said.contains(char::is_lowercase);
    said.contains(|c: char| c.is_ascii_alphanumeric())
        && said.is_ascii()
        && !said.contains([' ', '<', '>', '$', '{', '[', '(', ',', '|', '~', '%', '*'])
        && !said.contains("...")
        && !said.starts_with("--")
        && !is_a_name
        && !NO_VALUE.contains(&&*said.to_ascii_lowercase())
}
