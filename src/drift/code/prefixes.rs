//! The prefixes from which code puts the names of variables together.

use aho_corasick::AhoCorasick;

use crate::text::Span;
use crate::text::prose::line_around;

/// It stands for code that reads variables of any name.
pub const ANY: &str = "_";

/// The end of a string or the start of a hole, right after an underscore.
const OPEN_ENDS: &[&str] = &["_\"", "_'", "_`", "_${", "_{", "_%s", "_#{", "_$"];
/// A library is given a prefix, which it joins with an underscore.
const PREFIXED: &[&str] = &[
    "env_prefix", "EnvPrefix", "envPrefix", "ENV_PREFIX", "envvar_prefix", "EnvVarPrefix", "with_prefix(", "prefixed(",
    "envconfig.Process(", "envconfig.MustProcess(", ".env(", "env.Provider(", "DefaultEnvars(",
    "AddEnvironmentVariables(",
];
/// A library makes a name from each key of the settings, with no prefix unless the file gives one.
const UNPREFIXED: &[&str] = &[
    "AutomaticEnv(", "(BaseSettings", "envconfig.", "Environment::default(", "envy::from_env", "Env::raw(",
    "AddEnvironmentVariables()", "org.springframework.boot", "WebApplication.CreateBuilder",
];

pub struct Marks(AhoCorasick);

impl Default for Marks {
    fn default() -> Self {
        Self(AhoCorasick::new([OPEN_ENDS, PREFIXED, UNPREFIXED].concat()).expect("they are few and short"))
    }
}

/// Each in capitals, with its closing underscore.
pub fn of(text: &str, Marks(marks): &Marks) -> Vec<String> {
    let is_part = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let (mut found, mut has_given, mut takes_any) = (Vec::new(), false, false);
    for mark in marks.find_overlapping_iter(text) {
        let rank = mark.pattern().as_usize();
        if rank < OPEN_ENDS.len() {
            let head = &text[..=mark.start()];
            let before = head.trim_end_matches(is_part);
            let prefix = &head[before.len()..];
            found.extend((prefix.len() > 2 && !before.ends_with(char::is_alphabetic)).then(|| prefix.to_owned()));
        } else if rank < OPEN_ENDS.len() + PREFIXED.len() {
            let rest = &text[mark.end()..line_around(text, Span::from(mark.range())).end()];
            let given = rest
                .split(['"', '\''])
                .nth(1)
                .filter(|word| word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)));
            // Commander's `.env` names one variable, and yargs's a prefix. A prefix that is not written here may be any.
            takes_any |= given.is_none() && text[mark.range()].ends_with("refix") && rest.starts_with(['(', '=']);
            has_given |= given.is_some();
            found.extend(
                given.map(|word| format!("{}_", word.trim_end_matches('_').to_ascii_uppercase().replace('-', "_"))),
            );
        } else {
            takes_any = true;
        }
    }
    found.extend((takes_any && !has_given).then(|| ANY.to_owned()));
    found
}
