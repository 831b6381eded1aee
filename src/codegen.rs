//! The text of the files that are derived from the wire types.

use ts_rs::TS;

use crate::api::*;

fn declare<T: TS>() -> String {
    format!("{}export {}\n\n", T::docs().unwrap_or_default(), T::decl(&ts_rs::Config::default()))
}

/// For inputs whose every field has a default.
fn declare_partial<T: TS>() -> String {
    let config = ts_rs::Config::default();
    let (name, fields) = (T::ident(&config), T::inline(&config));
    format!("{}export type {name} = Partial<{fields}>;\n\n", T::docs().unwrap_or_default())
}

pub fn typescript() -> String {
    macro_rules! each {
        ($declare:ident: $($name:ident)*) => { [$($declare::<$name>()),*].concat() };
    }
    let inputs = each!(declare_partial: Options Scope);
    let others = each!(declare:
        Role Server Tree Unreadable Selection Format FormatOptions FixOptions
        Report Finding Severity Confidence Tier Verdict Position Range Related Fix Edit Skipped Observation Summary
        Impact ImpactScore Caller Config FailOn Override Baseline BaselineEntry
        Inspection InspectedFile InspectedCatalogue InspectedTool Claim Reference SimilarPair
        RuleInfo RuleExample ExampleFile About
    );
    let lines: Vec<_> = inputs.lines().chain(others.lines()).map(str::trim_end).collect();
    format!("// Generated from src/api by `npm run generate`.\n\n{}\n", lines.join("\n").trim_end())
}

pub fn config_schema() -> String {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<Config>().to_value())
}
