//! GitHub shows a finding only in a real file, so those on a served catalogue are moved to one.

use rustc_hash::FxHashMap;

use super::Sources;
use crate::api::{Finding, Position, Range, Report, Role};
use crate::surface::input::PROJECT_PATH;
use crate::surface::kind::FileKind;
use crate::surface::tree::Tree;
use crate::text::Span;
use crate::text::order::sort_by_key;

const FILE_START: Position = Position { line: 1, column: 1, offset: 0 };

pub struct Locator<'a> {
    /// For each path of a served catalogue, the place that stands for it.
    stand_ins: FxHashMap<String, (&'a str, Range)>,
}

pub fn is_virtual(path: &str) -> bool {
    path.starts_with("mcp:") || path.starts_with("snapshot:") || path == PROJECT_PATH
}

fn stand_in<'a>(path: &str, sources: &Sources<'a>) -> Option<(&'a str, Range)> {
    let server = path
        .split_once(':')
        .map_or("", |(_, name)| name)
        .trim_end_matches("/prompts")
        .trim_end_matches("/instructions");
    let no_tree = Tree::default();
    let mut real: Vec<_> = sources.inputs.iter().filter(|input| !input.is_virtual).collect();
    sort_by_key(&mut real, |input| {
        input.role == Some(Role::Context) || FileKind::of_path(&input.path, &no_tree).is_context()
    });
    let first = &*real.first()?.path;
    // Where the server is configured says more than where it is mentioned.
    sort_by_key(&mut real, |input| FileKind::of_path(&input.path, &no_tree) != FileKind::McpConfig);
    let naming = real.iter().filter(|_| !server.is_empty()).find_map(|input| {
        let is_whole = |&(at, _): &(usize, &str)| {
            !input.text()[..at].ends_with(char::is_alphanumeric)
                && !input.text()[at + server.len()..].starts_with(char::is_alphanumeric)
        };
        let (at, _) = input.text().match_indices(server).find(is_whole)?;
        Some((&*input.path, sources.get(&input.path)?.1.range(Span::new(at, at + server.len()))))
    });
    naming.or(Some((first, Range { start: FILE_START, end: FILE_START })))
}

impl<'a> Locator<'a> {
    pub fn new(report: &Report, sources: &Sources<'a>) -> Self {
        let mut served: Vec<&str> =
            report.findings.iter().map(|finding| &*finding.path).filter(|path| is_virtual(path)).collect();
        served.dedup();
        let stand_ins =
            served.into_iter().filter_map(|path| Some((path.to_owned(), stand_in(path, sources)?))).collect();
        Self { stand_ins }
    }

    /// A finding's path and range, and its message with its help.
    pub fn locate(&self, finding: &Finding) -> (String, Range, String) {
        let message = format!("{} {}", finding.message, finding.help);
        match self.stand_ins.get(&*finding.path) {
            Some((path, range)) => ((*path).to_owned(), *range, format!("In {}: {message}", finding.path)),
            None => (finding.path.clone(), finding.range, message),
        }
    }
}
