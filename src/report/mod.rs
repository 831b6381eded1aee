//! A report, or the rule reference, as text for people and for other programs.

mod github;
mod gitlab;
mod groups;
mod html;
mod junit;
mod located;
pub mod markdown;
pub mod overview;
pub mod reference;
mod sarif;
mod snippet;
mod summary;
mod text;
pub mod tools;

use std::cell::OnceCell;

use crate::api::{Finding, Format, FormatOptions, MarkedLine, Range, Report, Severity};
use crate::rules::LITERAL_SECRET;
use crate::surface::file::File;
use crate::surface::input::{self, Input};
use crate::syntax::parsers;
use crate::text::lines::LineIndex;

/// An `Err` is a format that this build lacks.
pub fn format_report(report: &Report, files: &[File], options: &FormatOptions) -> Result<String, String> {
    with_sources(files, options, |sources| {
        Ok(match options.format.unwrap_or_default() {
            Format::Text => text::full(report, sources, options),
            Format::Compact => text::compact(report, options.verbose == Some(true)),
            Format::Markdown => markdown::render(report, sources),
            Format::Sarif => sarif::render(
                report,
                options.house_rules.as_deref().unwrap_or_default(),
                &located::Locator::new(report, sources),
            ),
            Format::Github => github::render(report, &located::Locator::new(report, sources)),
            _ if !parsers::ARE_BUILT_IN => {
                return Err("options.format: the slim build lacks this format; import \"ax-check\"".to_owned());
            }
            Format::Gitlab => gitlab::render(report, &located::Locator::new(report, sources)),
            Format::Junit => junit::render(report),
            Format::Html => html::of_report(report, &sources.marked_lines(report)),
        })
    })
}

/// The lines that the findings point to, for a page that is made where the files are not.
pub fn marked_lines(report: &Report, files: &[File], options: &FormatOptions) -> Vec<MarkedLine> {
    with_sources(files, options, |sources| sources.marked_lines(report))
}

fn with_sources<T>(files: &[File], options: &FormatOptions, use_them: impl FnOnce(&Sources) -> T) -> T {
    let inputs = input::gather(files, options.servers.as_deref().unwrap_or_default(), &[], &[]);
    use_them(&Sources { indexes: inputs.iter().map(|_| OnceCell::new()).collect(), inputs: &inputs })
}

/// The texts that a report's ranges point into.
struct Sources<'a> {
    inputs: &'a [Input<'a>],
    indexes: Vec<OnceCell<LineIndex<'a>>>,
}

impl<'a> Sources<'a> {
    fn get(&self, path: &str) -> Option<(&'a str, &LineIndex<'a>)> {
        let at = self.inputs.binary_search_by(|input| (*input.path).cmp(path)).ok()?;
        let text = self.inputs[at].text();
        Some((text, self.indexes[at].get_or_init(|| LineIndex::new(text))))
    }

    fn snippet(&self, finding: &Finding) -> Option<snippet::Snippet> {
        self.snippet_at(&finding.path, finding.range, finding.rule == LITERAL_SECRET.id)
    }

    fn snippet_at(&self, path: &str, range: Range, is_secret: bool) -> Option<snippet::Snippet> {
        let (text, index) = self.get(path).filter(|(text, _)| !text.is_empty())?;
        Some(snippet::of(text, index, index.span(range)?, is_secret))
    }

    fn marked_lines(&self, report: &Report) -> Vec<MarkedLine> {
        let places = report.findings.iter().flat_map(|finding| {
            let related = finding.related.iter().take(text::MAX_RELATED).map(|one| (&one.path, one.range, false));
            [(&finding.path, finding.range, finding.rule == LITERAL_SECRET.id)].into_iter().chain(related)
        });
        let marked = |(path, range, is_secret): (&String, Range, bool)| {
            let snippet::Snippet { line, marked, .. } = self.snippet_at(path, range, is_secret)?;
            let [before, marked, after] =
                [&line[..marked.start], &line[marked.clone()], &line[marked.end..]].map(str::to_owned);
            Some(MarkedLine {
                path: path.clone(),
                offsets: (range.start.offset, range.end.offset),
                before,
                marked,
                after,
            })
        };
        places.filter_map(marked).collect()
    }
}

pub(crate) fn severity_word(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    }
}
