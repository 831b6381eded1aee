use crate::rules::prelude::*;
use crate::surface::entries::Entry;
use crate::surface::overlap::Overlap;
use crate::text::similarity::{self, Pair};

pub static RULE: Rule = Rule {
    id: "AXC-D013",
    name: "near-duplicate-descriptions",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "Two entries of one catalogue, or two skills that are loaded together, have nearly the same \
        description.",
    why: "A model that cannot tell two descriptions apart picks by chance. Similarity is the share of stemmed \
        words that the two have in common, without stop words and numbers; the rule reports from \
        `duplicateThreshold`, 0.8 by default. A pair is a warning when the two are identical or merely reworded, and \
        info when some word or number tells them apart.",
    limits: "Descriptions of fewer than four words match only when they are identical. Past 20 pairs in a \
        catalogue, each entry reports only its closest earlier match. A pair that matches only through \
        sentences that five or more entries repeat is of low confidence; AXC-D019 reports those. \
        So is a pair of which one names the other. Stemming is \
        English; Chinese, Japanese and Thai are compared by pairs of characters.",
    sources: &[sources::WRITING_TOOLS],
    example: Example {
        before: &[(
            "tools.json",
            r#"{"tools": [
  {"name": "hold_parcel", "description": "Holds a parcel at the local depot for collection."},
  {"name": "stop_parcel", "description": "Hold parcels for collection at a local depot."}
]}"#,
        )],
        after: &[(
            "tools.json",
            r#"{"tools": [
  {"name": "hold_parcel", "description": "Holds a parcel at the local depot for collection."},
  {"name": "stop_parcel", "description": "Ends a delivery and returns the goods to the sender."}
]}"#,
        )],
        options: given::NOTHING,
    },
    check,
};

const MAX_PAIRS: usize = 20;

fn check(surface: &Surface, findings: &mut Findings) {
    let threshold = surface.duplicate_threshold();
    for group in &surface.groups {
        let (entries, overlap) = (&group.entries, group.overlap(threshold));
        let all_pairs = overlap.duplicates(entries, MAX_PAIRS);
        let more =
            if all_pairs.is_none() { " There are more pairs; only each one's closest match is shown." } else { "" };
        for pair in all_pairs.unwrap_or_else(|| closest_pairs(overlap, entries, threshold)) {
            let (first, second) = (&entries[pair.first], &entries[pair.second]);
            let (Some(first_text), Some(second_text)) = (first.text(), second.text()) else { continue };
            let message = format!(
                "The description of {} is {}% the same as that of {}.{more}",
                second.label(),
                (pair.similarity * 100.0).round() as u32,
                code(first.name)
            );
            let finding = findings
                .add(
                    second.at(second_text.span),
                    message,
                    "Say what sets them apart and when to use which, or merge them.",
                )
                .entry(second)
                .related(first.at(first_text.span), format!("The description of {}.", code(first.name)))
                .sure_if(overlap.is_confusable(entries, pair, threshold));
            if !overlap.says_the_same(entries, pair) {
                finding.severity(Severity::Info);
            }
            finding.similarity = Some(pair.similarity);
            if first.tool.is_some() {
                finding.tool_named(first.name);
            }
        }
    }
}

/// Each entry's closest earlier match. One that rests on boilerplate gives way to one that does not.
fn closest_pairs<'a>(overlap: &Overlap<'a>, entries: &[Entry<'a>], threshold: f64) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = overlap.closest_duplicates().collect();
    if overlap.boilerplate(entries).is_empty() {
        return pairs;
    }
    let own_words: Vec<_> = (0..entries.len()).map(|index| overlap.own_words(entries, index)).collect();
    let closest_without =
        similarity::closest_earlier(&own_words.iter().map(Vec::as_slice).collect::<Vec<_>>(), threshold);
    for pair in &mut pairs {
        let Some(other) =
            closest_without[pair.second].filter(|_| overlap.rests_on_boilerplate(entries, *pair, threshold))
        else {
            continue;
        };
        let whole = similarity::jaccard(entries[other.first].words(), entries[other.second].words());
        if similarity::reaches(whole, threshold) {
            *pair = Pair { similarity: whole, ..other };
        }
    }
    pairs
}
