//! The members that a page names: after their owner in a code span, or in a sample that imports the project.

use rustc_hash::FxHashMap;

use crate::drift::mention::{Form, Mention};
use crate::surface::SurfaceFile;
use crate::syntax::markdown::{BlockId, BlockKind};
use crate::syntax::source::sample::{self, Chain, Role, Samples, Step};
use crate::text::Span;
use crate::text::paths::has_known_extension;
use crate::text::prose::line_around;

#[derive(Debug, Clone)]
pub enum Root {
    /// A name that nothing imports: a type's, or a package's.
    Name(String),
    /// What a sample imports, and the extension of its language.
    Module(String, &'static str),
}

#[derive(Debug, Clone)]
pub struct Access {
    pub root: Root,
    /// From the root to the owner of the name, or to what is called.
    pub steps: Vec<Step>,
    pub role: Role,
}

pub fn mentions(file: &SurfaceFile) -> Vec<Mention<Access>> {
    let (mut found, mut samples) = (Vec::new(), FxHashMap::default());
    for (id, block) in file.document().blocks.iter().enumerate() {
        let BlockKind::Fence { language } = block.kind else {
            file.document().code_spans(block).for_each(|code| in_span(file, id, code.span, code.outer, &mut found));
            continue;
        };
        let Some(extension) = Samples::extension_of(language.slice(file.text)) else { continue };
        let start = line_around(file.text, Span::new(block.span.start(), block.span.start())).start();
        let sample = Span::new(start, block.span.end()).slice(file.text);
        for module in sample::imported(sample, extension) {
            let path = if extension == "py" { module.replace('.', "/") } else { module.to_owned() };
            let access = Access { root: Root::Module(path, extension), steps: Vec::new(), role: Role::Module };
            let place = file.place_of(module);
            found.push(Mention::new(place, module, Form::Fenced, access).within(id, place.span));
        }
        for one in samples.entry(extension).or_insert_with(|| Samples::new(extension)).read(sample) {
            let span = one.span.shifted(start);
            let Chain { module, steps, is_imported } = one.chain;
            let root = if is_imported { Root::Module(module, extension) } else { Root::Name(module) };
            let access = Access { root, steps, role: one.role };
            found.push(Mention::new(file.at(span), span.slice(file.text), Form::Fenced, access).within(id, span));
        }
    }
    found
}

pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The arguments between the brackets that `text` consists of, if they are all plain names or values.
pub fn plain_arguments(text: &str) -> Option<Vec<&str>> {
    let inside = text.strip_prefix('(')?.strip_suffix(')').filter(|inside| !inside.trim().is_empty())?;
    (!inside.contains(['(', '[', '{', '<', '*', '"', '\'', '…', '/']) && !inside.contains(".."))
        .then(|| inside.split(',').map(str::trim).collect())
}

/// `Ledger.close_month(year)`, `Ledger::close`, `Ledger#close` and `books.ledger.Ledger`.
fn in_span(file: &SurfaceFile, block: BlockId, span: Span, outer: Span, found: &mut Vec<Mention<Access>>) {
    let written = span.slice(file.text).trim_start_matches(['*', '&']);
    let (path, rest) = written.split_at(written.find(['(', '{']).unwrap_or(written.len()));
    let parts: Vec<&str> = path.split(['.', ':', '#']).filter(|part| !part.is_empty()).collect();
    let is_joined =
        !path.starts_with(['.', ':', '#']) && !path.ends_with(['.', ':']) && !path.replace("::", "").contains(':');
    if parts.len() < 2 || !is_joined || !parts.iter().all(|part| is_identifier(part)) || has_known_extension(path) {
        return;
    }
    let mut access = Access { root: Root::Name(parts[0].to_owned()), steps: Vec::new(), role: Role::Member };
    let mut add = |name: &str, access: &Access| {
        found.push(Mention::new(file.place_of(name), name, Form::Code, access.clone()).within(block, outer))
    };
    for part in &parts[1..] {
        add(part, &access);
        access.steps.push(Step::Member((*part).to_owned()));
    }
    let arguments = plain_arguments(rest).unwrap_or_default();
    for keyword in
        arguments.iter().filter_map(|one| one.split_once('=')).map(|(key, _)| key).filter(|key| is_identifier(key))
    {
        add(keyword, &Access { role: Role::Keyword, ..access.clone() });
    }
}
