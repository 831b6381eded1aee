//! What was understood of the files, for dry runs, the table of tools and the playground.

use rustc_hash::FxHashSet;

use super::finding::{Positions, masked};
use super::selection::Selection;
use super::twins::Views;
use crate::api::{
    self, Confidence, InspectedCatalogue, InspectedFile, InspectedTool, Inspection, Options, SimilarPair,
};
use crate::drift::Project;
use crate::drift::kinds::tool::{Claim, Status};
use crate::drift::mention::Form;
use crate::drift::questions;
use crate::surface::catalogue::Shape;
use crate::surface::entries::Entry;
use crate::surface::file::File;
use crate::surface::installs;
use crate::surface::schema::Facets;
use crate::text::order::{distinct, sort_by_key};
use crate::text::similarity::Pair;
use crate::text::words::{each_word, stem};

/// Lower than any rule's threshold, so that a reader sees what comes close.
const SIMILAR_FROM: f64 = 0.5;

pub fn inspect_surface(files: &[File], options: &Options) -> Result<Inspection, String> {
    Selection::new(options)?;
    let inspect = |project: &Project| {
        let positions = Positions::new(project);
        let read = project.files.iter().filter(|file| !file.is_virtual && file.parsed.skipped.is_none());
        let mut references: Vec<_> = project.references().all().collect();
        sort_by_key(&mut references, |(name, reference)| (project.files.order(reference.place), *name));
        let mut inspection = Inspection {
            files: read
                .map(|file| InspectedFile { path: file.path.to_owned(), kind: file.kind.label().to_owned() })
                .collect(),
            catalogues: Vec::new(),
            tools: Vec::new(),
            complete: project.files.iter().all(|file| {
                file.is_context() || file.kind.is_context() || file.kind.is_markdown() || file.parsed.errors.is_empty()
            }),
            claims: project.claims().iter().filter_map(|claim| inspect_claim(project, &positions, claim)).collect(),
            references: references
                .into_iter()
                .map(|(name, reference)| api::Reference {
                    name: masked(name.to_owned()),
                    path: positions.path(reference.place),
                    range: positions.range(reference.place),
                    kind: reference.kind.to_owned(),
                })
                .collect(),
            packages: distinct(installs::collect(project).into_iter().map(|install| install.key)),
            questions: questions::export(project),
            candidates: options.candidates.then(|| super::candidates::export(project, &positions)),
            similar: Vec::new(),
            duplicates: Vec::new(),
        };
        add_catalogues(project, &positions, &mut inspection);
        // No similarity is negative, so its bits are in its order.
        sort_by_key(&mut inspection.similar, |pair| std::cmp::Reverse(pair.similarity.to_bits()));
        inspection
    };
    super::with_project(files, options, None, inspect)
}

fn inspect_claim(project: &Project, positions: &Positions, claim: &Claim) -> Option<api::Claim> {
    let mention = &claim.mention;
    let is_served = claim.status() == Status::Served
        && (mention.is_set_apart()
            || mention.detail.leads
            || mention.detail.qualifier.is_some()
            || mention.form == Form::Code);
    ((is_served || claim.is_unserved()) && !project.files[mention.file].is_context()).then(|| api::Claim {
        name: masked(mention.name.to_string()),
        path: positions.path(mention.place()),
        range: positions.range(mention.place()),
        served: is_served,
        confidence: if claim.status() == Status::Doubtful { Confidence::Low } else { Confidence::High },
        suggestion: claim.nearest().map(|(name, _)| name.to_owned()),
        evidence: claim.judgement.evidence(),
    })
}

fn add_catalogues(project: &Project, positions: &Positions, inspection: &mut Inspection) {
    let views = Views::new(project);
    let mut groups = project.groups.iter().filter(|group| group.catalogue.is_some()).peekable();
    for (index, catalogue) in project.catalogues.iter().enumerate() {
        let group = groups.next_if(|group| group.catalogue == Some(index));
        // Of a server's source and its list, the one that says what is served stands for both.
        if !catalogue.is_linted()
            || (!catalogue.is_served && (catalogue.shape != Shape::Definitions || catalogue.is_replaced))
        {
            continue;
        }
        let base = inspection.tools.len();
        inspection.tools.extend(catalogue.tools.iter().map(|tool| {
            let place = views.definition_of(tool).unwrap_or(tool).place();
            InspectedTool {
                name: masked(tool.name().to_owned()),
                description: tool.description().map(|text| masked(text.text.to_owned())),
                catalogue: catalogue.name.to_owned(),
                served: catalogue.is_served,
                path: positions.path(place),
                range: positions.range(place),
                parameters: tool
                    .input
                    .iter()
                    .flat_map(|root| {
                        Facets::of(root, root).properties().map(|property| property.key.to_string()).collect::<Vec<_>>()
                    })
                    .collect(),
                has_all_parameters: tool.has_all_parameters(),
                tokens: tool.tokens() as u32,
                documented: project.references().to(tool.name()).iter().any(|reference| {
                    matches!(reference.kind, "doc" | "skill" | "allow-list" | "manifest")
                        && reference.place != tool.place()
                }),
            }
        }));
        let gap = |(place, reason): &(_, &str)| {
            format!("{}:{}: {reason}", positions.path(*place), positions.range(*place).start.line)
        };
        inspection.complete &= catalogue.is_complete();
        inspection.catalogues.push(InspectedCatalogue {
            name: catalogue.name.to_owned(),
            path: positions.path(catalogue.place),
            served: catalogue.is_served,
            complete: catalogue.is_complete(),
            gaps: catalogue.gaps.iter().map(gap).collect(),
            tools: catalogue.tools.len() as u32,
            tokens: inspection.tools[base..].iter().map(|tool| tool.tokens).sum(),
        });
        let Some(group) = group else { continue };
        let threshold = project.duplicate_threshold();
        let overlap = group.overlap(threshold);
        let describe = |pair: Pair| {
            let is_sure = overlap.is_confusable(&group.entries, pair, threshold.min(pair.similarity));
            let (first, second) = (&group.entries[pair.first], &group.entries[pair.second]);
            let (shared, only_first) = split_words(first, second);
            SimilarPair {
                first: (base + pair.first) as u32,
                second: (base + pair.second) as u32,
                similarity: pair.similarity,
                confidence: if is_sure { Confidence::High } else { Confidence::Low },
                shared,
                only_first,
                only_second: split_words(second, first).1,
            }
        };
        let closest = overlap.closest_from(&group.entries, threshold.min(SIMILAR_FROM));
        inspection.similar.extend(closest.into_iter().flatten().map(describe));
        inspection.duplicates.extend(overlap.worth_listing(&group.entries).0.into_iter().map(describe));
    }
}

/// An entry's words as it spells them: those that `other` has too, and the rest.
fn split_words(entry: &Entry, other: &Entry) -> (Vec<String>, Vec<String>) {
    let (mut shared, mut own, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    each_word(&masked(entry.text().map_or("", |text| text.text).to_owned()), |word| {
        if let Some(stem) = stem(word).filter(|stem| seen.insert(*stem)) {
            (if other.words().binary_search(&stem).is_ok() { &mut shared } else { &mut own }).push(word.to_lowercase());
        }
    });
    (shared, own)
}
