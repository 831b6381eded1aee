//! Ranges of versions. Each ecosystem's own library says what one admits.

use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Npm,
    /// Poetry's is the same, as far as it matters here.
    Cargo,
    Python,
    /// Python's, in other signs.
    Ruby,
    /// That of npm, in other signs.
    Composer,
    /// One version, and all after it.
    AtLeast,
    Exact,
}

#[derive(Debug, Clone)]
pub struct Range {
    pub written: String,
    dialect: Dialect,
}

/// How a version stands to a range, in as many parts as it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Refused,
    Admitted,
    /// The range starts from it.
    Named,
}

/// The numbers that a text starts with: 1 and 24 of `1.24rc1`.
pub fn parts_of(text: &str) -> Vec<u64> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    text[..end].split('.').map_while(|part| part.parse().ok()).collect()
}

pub fn dotted(parts: &[u64]) -> String {
    parts.iter().map(u64::to_string).collect::<Vec<_>>().join(".")
}

/// Whether two versions are the same as far as both go.
pub fn are_alike(first: &[u64], second: &[u64]) -> bool {
    first.iter().zip(second).all(|(a, b)| a == b)
}

impl Range {
    pub fn new(dialect: Dialect, written: &str) -> Self {
        Self { written: written.trim().to_owned(), dialect }
    }

    /// The versions that it starts from, the least first. None for a tag, an address or a range without a start.
    pub fn starts(&self) -> Vec<Vec<u64>> {
        let (mut starts, mut is_limit) = (Vec::new(), false);
        for word in self.written.split([' ', ',', '|']).filter(|word| !word.is_empty()) {
            let number = word.trim_start_matches(['^', '~', '>', '<', '=', '!', 'v']);
            is_limit |= word.starts_with(['<', '!']) || word == "-";
            if !number.is_empty() && word != "-" && !std::mem::take(&mut is_limit) {
                starts.push(parts_of(number));
            }
        }
        starts.sort();
        if starts.iter().any(Vec::is_empty) { Vec::new() } else { starts }
    }

    /// Nothing if it has no start, or cannot be read.
    pub fn fit(&self, version: &[u64]) -> Option<Fit> {
        let starts = self.starts();
        let least = starts.first()?;
        let filled = |with| [0, 1, 2].map(|at| version.get(at).copied().unwrap_or(with));
        if starts.iter().any(|start| start.starts_with(version)) {
            return Some(Fit::Named);
        }
        let is_admitted = match self.dialect {
            Dialect::Exact => return Some(if are_alike(least, version) { Fit::Named } else { Fit::Refused }),
            Dialect::AtLeast => filled(u64::MAX)[..] >= least[..],
            _ => self.admits(filled(0))? || self.admits(filled(999))?,
        };
        Some(if is_admitted { Fit::Admitted } else { Fit::Refused })
    }

    fn admits(&self, version: [u64; 3]) -> Option<bool> {
        let by_npm = |range: &str| {
            Some(
                nodejs_semver::Range::parse(range)
                    .ok()?
                    .satisfies(&nodejs_semver::Version::parse(dotted(&version)).ok()?),
            )
        };
        let by_python = |range: &str| {
            Some(pep440_rs::VersionSpecifiers::from_str(range).ok()?.contains(&pep440_rs::Version::new(version)))
        };
        match self.dialect {
            Dialect::Npm => by_npm(&self.written),
            Dialect::Python => by_python(&self.written),
            Dialect::Cargo => {
                let range = semver::VersionReq::parse(&self.written).ok()?;
                Some(range.matches(&semver::Version::new(version[0], version[1], version[2])))
            }
            Dialect::Ruby => by_python(&self.written.split(',').map(gem_for_python).collect::<Vec<_>>().join(",")),
            Dialect::Composer => {
                let choices = self.written.split('|').filter(|choice| !choice.is_empty()).map(composer_for_npm);
                by_npm(&choices.collect::<Vec<_>>().join("||"))
            }
            Dialect::AtLeast | Dialect::Exact => None,
        }
    }
}

fn gem_for_python(clause: &str) -> String {
    let clause = clause.trim();
    match clause.strip_prefix("~>") {
        Some(version) if version.contains('.') => format!("~={version}"),
        Some(major) => format!("~={major}.0"),
        None if clause.starts_with(['<', '>', '!']) => clause.to_owned(),
        None => format!("=={}", clause.trim_start_matches('=')),
    }
}

/// Composer's `~1.2` admits 1.3, as npm's `^1.2` does.
fn composer_for_npm(choice: &str) -> String {
    let choice = choice.split('@').next().unwrap_or(choice).trim().replace(',', " ");
    if choice.matches('.').count() == 1 { choice.replace('~', "^") } else { choice }
}
