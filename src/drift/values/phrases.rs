//! How a text says what a setting's default, type, bounds and allowed values are. All results are slices of that text.

use super::literal;
use crate::text::prose::{self, Words};
use crate::text::{Span, names};

/// A value as a text gives it.
#[derive(Debug, Clone, Copy)]
pub struct Literal<'t> {
    /// Without its quotes.
    pub text: &'t str,
    /// A plain word, which may only describe the value.
    pub is_bare: bool,
    pub rest: &'t str,
}

pub const DEFAULT_WORDS: &[&str] = &[
    "default", "默认", "預設", "デフォルト", "既定", "기본", "standard", "défaut", "defecto", "predeterminado",
    "padrão", "умолчанию",
];
const CONDITIONS: &[&str] =
    &["if", "when", "unless", "otherwise", "or", "for", "on", "in", "with", "else", "x", "plus", "times"];
const ENDS: [char; 12] = [')', ']', ',', ';', '\n', '|', '<', '）', '，', '。', '、', '；'];

pub fn literal_at(text: &str) -> Option<Literal<'_>> {
    let text = text.trim_start_matches([' ', '*']);
    for (open, close) in [("`", "`"), ("\"", "\""), ("'", "'"), ("“", "”"), ("<code>", "</code>")] {
        if let Some(inside) = text.strip_prefix(open) {
            let (inside, rest) = inside.split_once(close)?;
            return Some(Literal { text: inside.trim_matches(['"', '\'', '`', ' ']), is_bare: false, rest });
        }
    }
    let is_grouping =
        |at: usize| text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && literal::number(&text[..at]).is_some();
    let ends = |&(at, c): &(usize, char)| {
        c.is_whitespace() || "*(（".contains(c) || (ENDS.contains(&c) && !(c == ',' && is_grouping(at)))
    };
    let word =
        text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)].trim_end_matches(['.', ':', '_']);
    let next = text[word.len()..]
        .strip_prefix(' ')
        .and_then(|rest| rest.split(|c: char| !c.is_alphabetic() && c != '%').next());
    let unit = next.filter(|next| literal::number(word).is_some() && literal::is_unit(next));
    let value = &text[..word.len() + unit.map_or(0, |unit| unit.len() + 1)];
    let is_plain = value.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        || ["true", "false"].contains(&&*value.to_ascii_lowercase());
    (!value.is_empty()).then(|| Literal { text: value, is_bare: !is_plain, rest: &text[value.len()..] })
}

impl<'t> Literal<'t> {
    /// Nothing follows that makes it one of several, a part of a sum, or the start of a description.
    pub fn stands_alone(&self) -> bool {
        let rest = self.rest.trim_start_matches(['*', ' ', '_']);
        let tail = prose::sentences(prose::opening(rest)).first().copied().unwrap_or_default();
        let (clause, after) = tail.split_once(ENDS).unwrap_or((tail, ""));
        let is_unset = |words: &Words| words.has(&["not", "unset", "omitted", "unspecified"]);
        let words = Words::outside_code(clause);
        let goes_on = tail[clause.len()..].starts_with([',', ';'])
            && (literal_at(after).is_some_and(|next| !next.is_bare)
                || Words::new(after).starts_with(&["or", "but", "except", "unless"]));
        let is_sum = self.rest.trim_start().starts_with(['+', '/', '×', '~', '–']) || self.rest.starts_with(" * ");
        let is_worded = self.is_bare && !words.is_empty() && !rest.starts_with('(');
        !(goes_on || is_sum || is_worded || (words.head(4).has(CONDITIONS) && !is_unset(&words)))
    }
}

/// The one default that a text gives. `name` is what it is about.
pub fn default_in<'t>(text: &'t str, name: &str) -> Option<Literal<'t>> {
    let lower = text.to_ascii_lowercase();
    let words = DEFAULT_WORDS.iter().filter(|word| !word.is_ascii() || **word == DEFAULT_WORDS[0]);
    let places = words.flat_map(|word| lower.match_indices(word)).map(|(at, word)| Span::new(at, at + word.len()));
    let mut all = places.filter_map(|word| Some((word, default_at(text, word, name)?)));
    let (word, value) = all.next().filter(|_| all.next().is_none())?;
    let lead =
        Words::outside_code(prose::sentence_around(text, Span::new(0, text.len()), word).0.rsplit(['(', ';']).next()?);
    let depends = lead.has(&["if", "when", "mode", "otherwise"])
        && !lead.has(&["not", "no", "unset", "omitted", "empty", "unspecified"]);
    (value.stands_alone() && !depends).then_some(value)
}

fn default_at<'t>(text: &'t str, word: Span, name: &str) -> Option<Literal<'t>> {
    let (head, tail) = (&text[..word.start()], &text[word.end()..]);
    if let Some(before) = head.strip_suffix('(').filter(|_| tail.starts_with(')')).map(str::trim_end) {
        let quote = before.chars().next_back().filter(|c| "`\"'".contains(*c))?;
        let start = before[..before.len() - 1].rfind(quote)?;
        return literal_at(&before[start..]).filter(|value| value.text != name && !value.text.starts_with("--"));
    }
    let is_in_word =
        head.ends_with(|c: char| c.is_ascii_alphanumeric() || "_-.`\"'".contains(c)) && !head.ends_with(" _");
    if is_in_word
        || ["by ", "'s ", "’s ", "own "].iter().any(|lead| head.to_ascii_lowercase().ends_with(lead))
        || head.matches('`').count() % 2 == 1
    {
        return None;
    }
    let mut rest = tail.trim_start_matches(['s', '值', '値', '값']);
    // "The default port is …" may be about something else.
    for noun in names::lower_words(name).iter().map(String::as_str).chain(["value"]) {
        let is_next = rest.get(..=noun.len()).is_some_and(|next| next.trim_start().eq_ignore_ascii_case(noun));
        rest = if is_next { &rest[noun.len() + 1..] } else { rest };
    }
    let rest = rest.trim_start_matches(['*', '_']);
    let links = [":", "：", "=", " =", " :", " to ", " is ", " of ", "为", "是", "は"];
    match links.iter().find_map(|link| rest.strip_prefix(link)) {
        Some(linked) => literal_at(linked.trim_start_matches([':', '_'])),
        None => literal_at(rest).filter(|value| !value.is_bare),
    }
}

/// The least and the most that a number may be.
pub fn bounds_in(text: &str) -> [Option<&str>; 2] {
    let lower = text.to_ascii_lowercase();
    let number_at = |at: usize| {
        let value = literal_at(text[at..].trim_start_matches([':', '.', '=', ' ', '：']))?;
        (literal::number(value.text).is_some() && value.stands_alone()).then_some(value.text)
    };
    let after = |words: &[&str]| {
        let places = words.iter().flat_map(|word| lower.match_indices(word));
        let whole = places.filter(|(at, _)| !lower[..*at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_'));
        let mut all = whole.filter_map(|(at, word)| number_at(at + word.len()));
        all.next().filter(|_| all.next().is_none())
    };
    // "(1-100)" and "range: 1–100".
    let range = text.split(['(', ',', ':', ';']).skip(1).find_map(|part| {
        let (least, most) = part.split([')', '|']).next()?.trim().trim_end_matches('.').split_once(['-', '–'])?;
        literal::number(least).zip(literal::number(most)).map(|_| (least, most))
    });
    [
        after(&["min", "minimum", "minimum of", "最小"]).or(range.map(|range| range.0)),
        after(&["max", "maximum", "maximum of", "maximum is", "最大"]).or(range.map(|range| range.1)),
    ]
}

/// The JSON types that a text names, if it is nothing but a type. Integers count as numbers.
pub fn types_in(text: &str) -> Option<Vec<&'static str>> {
    const WORDS: &[(&str, &[&str])] = &[
        ("string", &["string", "str", "text", "字符串", "文字列"]),
        ("number", &["number", "integer", "int", "float", "double", "整数", "数字", "数値"]),
        ("boolean", &["boolean", "bool", "布尔", "布尔值"]),
        ("array", &["array", "list", "数组", "配列"]),
        ("object", &["object", "dict", "map", "hash", "record", "对象"]),
        ("null", &["null", "none", "undefined"]),
    ];
    let one = |written: &str| {
        let lower = written.trim_matches([' ', '`', '*', '_', '?', '\\']).to_ascii_lowercase();
        let outer =
            if lower.ends_with("[]") { "array" } else { lower.split(['[', '<']).next()?.split(" of ").next()? };
        WORDS.iter().find(|(_, words)| words.contains(&outer)).map(|(kind, _)| *kind)
    };
    let all: Vec<&str> = text.split(['|', '/']).flat_map(|part| part.split(" or ")).map(one).collect::<Option<_>>()?;
    Some(all).filter(|all| all.iter().any(|kind| *kind != "null"))
}

/// Whether a text that is nothing but such a word or mark says "required".
pub fn need_in(text: &str, is_under_header: bool) -> Option<bool> {
    const WORDS: [&[&str]; 2] = [&["optional", "可选", "任意"], &["required", "必填", "必需", "必須"]];
    const MARKS: [&[&str]; 2] =
        [&["no", "n", "false", "❌", "✗", "否", "いいえ"], &["yes", "y", "true", "✅", "✓", "✔", "是", "はい"]];
    let word = text.trim_matches([' ', '*', '`', '_', '.', '\u{fe0f}']).to_lowercase();
    let side = |lists: [&[&str]; 2]| lists.iter().position(|list| list.contains(&&*word));
    side(WORDS).or(side(MARKS).filter(|_| is_under_header)).map(|side| side == 1)
}

/// The enumerations of a text: "`a`, `b` or `c`", and "a|b|c". Each says whether its items are quoted.
pub fn runs_in(text: &str) -> Vec<(Vec<&str>, bool)> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_quote = |c: char| "`\"'".contains(c);
    let (mut runs, mut end) = (Vec::<(Vec<&str>, bool)>::new(), 0);
    for word in text
        .split(|c| !is_part(c))
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !matches!(*word, "" | "-" | "or" | "and"))
    {
        let span = Span::of(word, text);
        let is_quoted = text[..span.start()].ends_with(is_quote) && text[span.end()..].starts_with(is_quote);
        let gap = text[end..span.start()].replace("(default)", "");
        let marks = gap.trim_matches(|c: char| is_quote(c) || " \\".contains(c));
        match runs.last_mut() {
            _ if word == "default" && text[..span.start()].ends_with('(') => continue,
            Some((run, quoted)) if *quoted == is_quoted && matches!(marks, "," | "|" | "/" | "or" | ", or" | "、") => {
                run.push(word)
            }
            _ => runs.push((vec![word], is_quoted)),
        }
        end = span.end();
    }
    runs.retain(|(run, _)| run.len() > 1);
    runs
}
