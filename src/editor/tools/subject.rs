//! Which tool a name stands for.

use crate::drift::Project;
use crate::drift::kinds::tool::{Owner, Status};
use crate::engine::twins::Views;
use crate::surface::catalogue::Catalogue;
use crate::surface::tool::Tool;
use crate::surface::{Place, SurfaceFile};
use crate::text::Span;

/// A tool of one server.
pub struct Offer<'a> {
    /// The index of the catalogue that speaks for the server.
    pub catalogue: usize,
    pub tool: Tool<'a>,
    /// The same tool in the source, if the project has that. Else `tool` itself.
    pub definition: Tool<'a>,
}

pub struct Subject<'a> {
    pub name: &'a str,
    /// Where the name is written, in the file of the cursor.
    pub span: Span,
    /// At least one.
    pub offers: Vec<Offer<'a>>,
}

impl<'a> Subject<'a> {
    pub fn at(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, byte: usize) -> Option<Self> {
        let holds_cursor = |span: Span| (span.start()..=span.end()).contains(&byte);
        let views = Views::new(project);
        let is_here = |tool: &Tool| tool.file == file.id && tool.name.is_some_and(|name| holds_cursor(name.span));
        if let Some(offer) =
            all_offers(project, &views).find(|offer| is_here(&offer.definition) || is_here(&offer.tool))
        {
            let span = if is_here(&offer.tool) { offer.tool.place() } else { offer.definition.place() }.span;
            return Some(Self { name: offer.tool.name(), span, offers: vec![offer] });
        }
        // A name may have dots or escapes, so it is looked for, and not read off the text.
        let line = file.lines().line_at(byte).slice(file.text).replace('\\', "");
        let mut names = project.catalogues.iter().flat_map(Catalogue::names).filter(|name| line.contains(name));
        names.find_map(|name| {
            let span = super::mentions::in_file(project, file, name).into_iter().find(|span| holds_cursor(*span))?;
            let offers = meant(project, &views, file.at(span), name);
            (!offers.is_empty()).then_some(Self { name, span, offers })
        })
    }
}

impl<'a> Offer<'a> {
    pub fn new(views: &Views<'_, 'a>, catalogue: usize, tool: Tool<'a>) -> Self {
        Self { catalogue, tool, definition: views.definition_of(&tool).copied().unwrap_or(tool) }
    }
}

/// The served ones first.
fn all_offers<'s, 'a>(project: &'s Project<'_, 'a>, views: &'s Views<'_, 'a>) -> impl Iterator<Item = Offer<'a>> {
    let catalogues = || project.catalogues.iter().enumerate();
    let others = catalogues().filter(|(_, one)| !one.is_served && one.is_linted() && !one.is_listing());
    let ordered = catalogues().filter(|(_, one)| one.is_served).chain(others);
    ordered.flat_map(move |(index, catalogue)| catalogue.tools.iter().map(move |tool| Offer::new(views, index, *tool)))
}

/// The tools that a mention may be of: those of the servers that its file is checked against.
pub fn meant<'a>(project: &Project<'_, 'a>, views: &Views<'_, 'a>, place: Place, name: &str) -> Vec<Offer<'a>> {
    let claim = project.claim_at(place);
    if project.served().holders(name).is_empty() {
        return all_offers(project, views).filter(|offer| offer.tool.name() == name).collect();
    }
    if claim.is_some_and(|claim| claim.status() == Status::Foreign) {
        return Vec::new();
    }
    let is_meant = |holder: usize| match claim.map(|claim| claim.owner()) {
        Some(Owner::Named(server)) => project.catalogues[server].name == project.catalogues[holder].name,
        _ => true,
    };
    let holders = project.served_for(place.file).holders(name).iter().filter(|(holder, _)| is_meant(*holder));
    holders.map(|&(holder, tool)| Offer::new(views, holder, tool)).collect()
}
