//! A report, or the rule reference, as text for people and for other programs.

mod github;
mod groups;
mod located;
pub mod markdown;
pub mod reference;
mod sarif;
mod snippet;
mod summary;
mod text;
pub mod tools;

use std::cell::OnceCell;

use crate::api::{Finding, Format, FormatOptions, Report, Severity};
use crate::rules::LITERAL_SECRET;
use crate::surface::file::File;
use crate::surface::input::{self, Input};
use crate::text::lines::LineIndex;

pub fn format_report(report: &Report, files: &[File], options: &FormatOptions) -> String {
    let inputs = input::gather(files, options.servers.as_deref().unwrap_or_default(), &[], &[]);
    let sources = Sources { indexes: inputs.iter().map(|_| OnceCell::new()).collect(), inputs: &inputs };
    match options.format.unwrap_or_default() {
        Format::Text => text::full(report, &sources, options),
        Format::Compact => text::compact(report, options.verbose == Some(true)),
        Format::Markdown => markdown::render(report, &sources),
        Format::Sarif => sarif::render(
            report,
            options.house_rules.as_deref().unwrap_or_default(),
            &located::Locator::new(report, &sources),
        ),
        Format::Github => github::render(report, &located::Locator::new(report, &sources)),
    }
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
        let (text, index) = self.get(&finding.path).filter(|(text, _)| !text.is_empty())?;
        Some(snippet::of(text, index, index.span(finding.range)?, finding.rule == LITERAL_SECRET.id))
    }
}

pub(crate) fn severity_word(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    }
}
