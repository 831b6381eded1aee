//! What only the hosts of a whole project call. The slim build leaves it out.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::Workspace;
use super::values::{Answer, Wrong, file, json};
use crate::api::{Cursor, HouseRule, Options};
use crate::drift::code::is_code;
use crate::engine::{config, context, selection, snapshot};
use crate::from_json;
use crate::surface::file::File;
use crate::surface::tree::Tree;
use crate::syntax::gitignore::Gitignores;
use crate::syntax::plain::Plain;
use crate::syntax::source::languages;
use crate::text::decode::{self, ENCODINGS};
use crate::text::names;
use crate::{editor, report, rules};

impl From<serde_wasm_bindgen::Error> for Wrong {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        String::from(js_sys::Error::from(JsValue::from(error)).message()).into()
    }
}

fn read<T: DeserializeOwned>(value: JsValue) -> Answer<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

fn write(value: &impl Serialize) -> Answer<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

impl Workspace {
    fn at<T: Serialize>(
        &self,
        cursor: JsValue,
        work: impl FnOnce(&[File], &Options, &Cursor) -> Result<T, String>,
    ) -> Answer<JsValue> {
        let workspace = self.0.workspace();
        write(&work(workspace.files(), &workspace.options, &read(cursor)?)?)
    }
}

#[wasm_bindgen]
impl Workspace {
    pub fn start(&mut self, task: &str) -> Answer<()> {
        Ok(self.0.start(from_json("task", task)?)?)
    }

    pub fn step(&mut self) -> Answer<Option<String>> {
        self.0.step()?.as_ref().map(json).transpose()
    }

    pub fn provide(&self, id: u32, piece: Option<Vec<u8>>) -> bool {
        self.0.provide(id, piece)
    }

    pub fn finish(&self, id: u32, failure: JsValue) -> Answer<()> {
        self.0.finish(id, read(failure)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = noteEdit)]
    pub fn note_edit(&self, path: &str, before: Option<Vec<u8>>, now: &[u8]) -> bool {
        self.0.note_edit(path, before.as_deref(), now)
    }

    #[wasm_bindgen(js_name = forgetHistory)]
    pub fn forget_history(&self) {
        self.0.forget_history();
    }

    #[wasm_bindgen(js_name = startUp)]
    pub fn start_up(&self, window: Option<u32>) -> Answer<JsValue> {
        let workspace = self.0.workspace();
        write(&context::start_up(workspace.files(), &workspace.options, window)?)
    }

    #[wasm_bindgen(js_name = compareTools)]
    pub fn compare_tools(&self, until: Option<String>) -> Answer<String> {
        let (workspace, until) = (self.0.workspace(), until.map(|text| from_json("until", &text)).transpose()?);
        json(&crate::compare_tools(workspace.files(), &workspace.options, until.as_ref())?)
    }

    /// Its files are configs, in the order that they were added.
    #[wasm_bindgen(js_name = mergeConfigs)]
    pub fn merge_configs(&self) -> Answer<String> {
        json(&crate::merge_configs(self.0.workspace().files())?)
    }

    #[wasm_bindgen(js_name = markedLines)]
    pub fn marked_lines(&self, report: &str, options: &str) -> Answer<String> {
        let (report, options) = (from_json("report", report)?, from_json("options", options)?);
        json(&report::marked_lines(&report, self.0.workspace().files(), &options))
    }

    pub fn snapshot(&self, server: &str) -> Answer<String> {
        Ok(snapshot::create(self.0.workspace().files(), from_json("server", server)?)?)
    }

    #[wasm_bindgen(js_name = nameAt)]
    pub fn name_at(&self, cursor: JsValue) -> Answer<JsValue> {
        self.at(cursor, editor::name_at)
    }

    pub fn references(&self, cursor: JsValue) -> Answer<JsValue> {
        self.at(cursor, editor::references)
    }

    pub fn completions(&self, cursor: JsValue) -> Answer<JsValue> {
        self.at(cursor, editor::completions)
    }

    pub fn rename(&self, cursor: JsValue, name: &str) -> Answer<JsValue> {
        self.at(cursor, |files, options, cursor| editor::rename(files, options, cursor, name))
    }

    pub fn silencers(&self, cursor: JsValue, rule: &str) -> Answer<JsValue> {
        self.at(cursor, |files, options, cursor| editor::silencers(files, options, cursor, rule))
    }
}

#[wasm_bindgen(js_name = formatToolChanges)]
pub fn format_tool_changes(changes: &str, is_markdown: bool) -> Answer<String> {
    Ok(report::tools::changes(&from_json("changes", changes)?, is_markdown))
}

#[wasm_bindgen(js_name = overviewPart)]
pub fn overview_part(repository: &str, index: u32, format: JsValue) -> Answer<String> {
    json(&report::overview::part(&from_json("", repository)?, index, read(format)?))
}

#[wasm_bindgen(js_name = overviewFrame)]
pub fn overview_frame(rows: &str, format: JsValue) -> Answer<String> {
    json(&report::overview::frame(from_json("rows", rows)?, read(format)?))
}

#[wasm_bindgen(js_name = toolTable)]
pub fn tool_table(tools: &str, is_complete: bool) -> Answer<String> {
    Ok(report::tools::table(&from_json::<Vec<_>>("tools", tools)?, is_complete))
}

#[wasm_bindgen]
pub fn select(paths: &str, scope: &str) -> Answer<String> {
    let tree = Tree::of_paths(from_json::<Vec<String>>("paths", paths)?);
    json(&crate::surface::select::select(&tree, &from_json("scope", scope)?))
}

#[wasm_bindgen(js_name = isSource)]
pub fn is_source(path: &str) -> bool {
    languages::of(path).is_some()
}

#[wasm_bindgen(js_name = codeAmong)]
pub fn code_among(paths: &str) -> Answer<String> {
    json(&from_json::<Vec<String>>("paths", paths)?.into_iter().filter(|path| is_code(path)).collect::<Vec<_>>())
}

/// `folders` has each folder and then its children, with a closing slash for those that are folders.
#[wasm_bindgen]
pub fn ignored(gitignores: &str, folders: &str) -> Answer<Vec<u8>> {
    let texts: Vec<(String, String)> = from_json("gitignores", gitignores)?;
    let gitignores = Gitignores::new(texts.iter().map(|(folder, text)| (&**folder, &**text)));
    let folders: Vec<Vec<String>> = from_json("folders", folders)?;
    let paths = folders.iter().flat_map(|names| names.iter().skip(1).map(|name| format!("{}/{name}", names[0])));
    Ok(paths.map(|path| gitignores.ignores(path.trim_end_matches('/'), path.ends_with('/')).into()).collect())
}

#[wasm_bindgen]
pub fn misspelling(word: &str, candidates: Vec<String>) -> Option<String> {
    names::misspelling_of(word, candidates.iter().map(String::as_str)).map(str::to_owned)
}

#[wasm_bindgen]
pub fn resolve(selectors: JsValue, house: &str) -> Answer<JsValue> {
    let house: Vec<HouseRule> = from_json("options.houseRules", house)?;
    let rules = selection::resolve(&read::<Vec<String>>(selectors)?, &rules::known(&house))?;
    write(&rules.iter().map(|rule| rule.id).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn explain(rule: String, house: &str, is_markdown: bool) -> Answer<String> {
    let house: Vec<HouseRule> = from_json("options.houseRules", house)?;
    let rules = selection::resolve(&[rule], &rules::known(&house))?;
    Ok(rules.iter().map(|rule| report::reference::page(rule, is_markdown)).collect::<Vec<_>>().join("\n"))
}

#[wasm_bindgen(js_name = parseConfig)]
pub fn parse_config(path: String, content: Vec<u8>, is_text: bool) -> Answer<String> {
    json(&config::parse(&file(path, content, is_text, None))?)
}

#[wasm_bindgen(js_name = parseJson)]
pub fn parse_json(path: String, content: Vec<u8>, is_text: bool) -> Answer<String> {
    config::with_data(&file(path, content, is_text, None), |value| Ok(json(&Plain::verbatim(value))))?
}

#[wasm_bindgen]
pub fn decode(path: String, content: Vec<u8>, is_text: bool) -> Answer<String> {
    Ok(file(path, content, is_text, None).text().map(str::to_owned).map_err(str::to_owned)?)
}

#[wasm_bindgen]
pub fn encoding(bytes: &[u8]) -> Option<String> {
    let (_, found) = decode::decode(bytes)?;
    ENCODINGS.iter().find(|(_, known)| *known == found).map(|(name, _)| name.to_string())
}

#[wasm_bindgen]
pub fn encode(text: &str, encoding: &str) -> Option<Vec<u8>> {
    decode::encode(text, ENCODINGS.iter().find(|(name, _)| *name == encoding)?.1)
}

#[wasm_bindgen]
pub fn sanitize(text: &str) -> String {
    crate::text::sanitize::sanitize(text)
}
