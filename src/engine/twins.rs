//! A tool that is in the source and also served or saved gets each finding once, at its definition.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::drift::Project;
use crate::rules::{self, Diagnostic, Rule};
use crate::surface::catalogue::Catalogue;
use crate::surface::tool::Tool;
use crate::surface::{FileId, Place};
use crate::syntax::{Value, parsers};
use crate::text::Span;
use crate::text::order::distinct;

/// The catalogues that are only a view of a server: of one whose source is here, or of one that the project only uses.
pub struct Views<'s, 'a> {
    by_file: FxHashMap<FileId, &'s Catalogue<'a>>,
    /// By the view's file and the tool's name.
    definitions: FxHashMap<(FileId, &'a str), &'s Tool<'a>>,
}

impl<'s, 'a> Views<'s, 'a> {
    pub fn new(project: &'s Project<'s, 'a>) -> Self {
        let mut views = Self { by_file: FxHashMap::default(), definitions: FxHashMap::default() };
        for catalogue in project.catalogues.iter().filter(|one| !one.twins.is_empty() || one.used_in.is_some()) {
            let file = catalogue.place.file;
            views.by_file.insert(file, catalogue);
            views.by_file.extend(
                catalogue
                    .prompts
                    .iter()
                    .map(|prompt| prompt.file)
                    .chain(catalogue.instructions.map(|(file, _)| file))
                    .map(|file| (file, catalogue)),
            );
            let defined = catalogue.twins.iter().flat_map(|twin| &project.catalogues[*twin].tools);
            views.definitions.extend(defined.map(|tool| ((file, tool.name()), tool)));
        }
        views
    }

    /// Where a served tool is defined.
    pub fn definition_of(&self, tool: &Tool<'a>) -> Option<&'s Tool<'a>> {
        self.definitions.get(&(tool.file, tool.name())).copied()
    }

    /// Drops what a rule says twice or of what the user cannot change, and moves the rest to the source.
    pub fn merge(&self, rule: &Rule, diagnostics: &mut Vec<Diagnostic>) {
        if self.by_file.is_empty() || rules::is_about_the_file(rule) {
            return;
        }
        let is_used = |file| self.by_file.get(&file).is_some_and(|view| view.used_in.is_some());
        diagnostics.retain(|diagnostic| !is_used(diagnostic.place.file) || rules::warns_of_danger(rule));
        if parsers::ARE_BUILT_IN && !self.definitions.is_empty() {
            self.move_to_source(diagnostics);
        }
    }

    fn move_to_source(&self, diagnostics: &mut Vec<Diagnostic>) {
        let identity = |diagnostic: &Diagnostic| {
            let tools = distinct(diagnostic.tools.clone());
            // What is said of a whole catalogue has its name as the subject, which a server and its source need not share.
            (diagnostic.subject.clone().filter(|subject| !tools.is_empty() && !tools.contains(subject)), tools)
        };
        let source_files: FxHashSet<FileId> = self.definitions.values().map(|tool| tool.file).collect();
        let in_source: FxHashSet<_> =
            diagnostics.iter().filter(|one| source_files.contains(&one.place.file)).map(identity).collect();
        diagnostics.retain_mut(|diagnostic| {
            let Some(view) = self.by_file.get(&diagnostic.place.file).filter(|view| !view.twins.is_empty()) else {
                return true;
            };
            !in_source.contains(&identity(diagnostic)) && self.relocate(view, diagnostic)
        });
    }

    /// False if the finding is on a snapshot's old text, of which the source has the new.
    fn relocate(&self, view: &Catalogue<'a>, diagnostic: &mut Diagnostic) -> bool {
        let moved = |place: Place| {
            let next = view.tools.partition_point(|tool| tool.value.span.end() < place.span.end());
            let tool =
                view.tools.get(next).filter(|tool| tool.file == place.file && tool.value.span.contains(place.span))?;
            let definition = self.definition_of(tool)?;
            Some((
                definition,
                definition.at(counterpart(tool.value, definition.value, place.span).unwrap_or(definition.place().span)),
            ))
        };
        let Some((definition, place)) = moved(diagnostic.place) else { return true };
        diagnostic.found_in = Some(diagnostic.place.file);
        (diagnostic.place, diagnostic.fixes) = (place, Vec::new());
        for (place, _) in &mut diagnostic.related {
            *place = moved(*place).map_or(*place, |(_, moved)| moved);
        }
        !view.is_snapshot || definition.description().is_none()
    }
}

/// The innermost part of `written` that answers to the part of `served` at `span`.
fn counterpart(served: &Value, written: &Value, span: Span) -> Option<Span> {
    let member =
        served.members().iter().find(|member| member.key_span.contains(span) || member.value.span.contains(span))?;
    let own = written.member(&member.key)?;
    let inner = counterpart(&member.value, &own.value, span);
    inner.or(Some(if own.value.is_object() { own.key_span } else { own.value.head() })
        .filter(|_| member.key != "inputSchema"))
}
