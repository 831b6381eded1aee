//! One tool, in any of the shapes that servers, APIs and source code give it.

use super::{FileId, Place};
use crate::syntax::source::Definition;
use crate::syntax::{Data, Value};
use crate::text::{Span, Str, phrase, tokens};

pub const SCHEMA_KEYS: [&str; 4] = ["inputSchema", "input_schema", "parameters", "parametersJsonSchema"];

#[derive(Debug, Clone, Copy)]
pub struct Tool<'a> {
    pub file: FileId,
    /// The object with the name and the schema; anything, if the tool is malformed.
    pub value: &'a Value<'a>,
    pub name: Option<Str<'a>>,
    pub input: Option<&'a Value<'a>>,
    /// It is written for a model API, where a tool may go without a schema and no server's name is put before it.
    pub is_for_api: bool,
    /// Gemini's lists spell types in upper case.
    pub is_gemini: bool,
    pub definition: Option<&'a Definition>,
}

impl<'a> Tool<'a> {
    pub fn new(file: FileId, value: &'a Value<'a>) -> Self {
        let name = value.string_of("name").or(value.string()).filter(|name| !name.text.is_empty());
        Self {
            file,
            value,
            name,
            input: value.first_of(&SCHEMA_KEYS),
            is_for_api: value.str_of("type") == Some("function"),
            is_gemini: false,
            definition: None,
        }
    }

    pub fn for_gemini(self) -> Self {
        Self { is_for_api: true, is_gemini: true, ..self }
    }

    pub fn name(&self) -> &'a str {
        self.name.map_or("", |name| name.text)
    }

    /// For a message: its name in backticks.
    pub fn label(&self) -> String {
        self.name.map_or_else(|| "a tool with no name".to_owned(), |name| phrase::code(name.text))
    }

    pub fn at(&self, span: Span) -> Place {
        Place { file: self.file, span }
    }

    pub fn place(&self) -> Place {
        self.at(self.name.map_or(self.value.head(), |name| name.span))
    }

    pub fn description(&self) -> Option<Str<'a>> {
        self.value.string_of("description")
    }

    pub fn output(&self) -> Option<&'a Value<'a>> {
        self.value.get("outputSchema")
    }

    /// The input schema, unless it is only our reading of Zod or of a signature.
    pub fn written_input(&self) -> Option<&'a Value<'a>> {
        self.input.filter(|_| !self.definition.is_some_and(|definition| definition.has_derived_schema))
    }

    /// Source may state some in a way that is not read.
    pub fn has_all_parameters(&self) -> bool {
        match self.input {
            Some(schema) => !schema.get("properties").map_or(schema.is_open(), Value::is_open),
            None => !self.value.is_open() && !self.definition.is_some_and(|definition| definition.is_guess),
        }
    }

    /// An estimate for the compact JSON of its name, description and input schema.
    pub fn tokens(&self) -> usize {
        let mut cost = 0;
        for member in self.value.members() {
            if member.key == "name" || member.key == "description" || SCHEMA_KEYS.contains(&&*member.key) {
                cost += tokens::cost(&member.key) + tokens::JSON_MEMBER;
                member.value.walk(&mut |value| cost += own_cost(value));
            }
        }
        tokens::round(cost + self.value.as_str().map_or(0, tokens::cost))
    }
}

fn own_cost(value: &Value) -> tokens::Hundredths {
    match &value.data {
        Data::Object(members) => members.iter().map(|member| tokens::cost(&member.key) + tokens::JSON_MEMBER).sum(),
        Data::Array(items) => items.len() * tokens::JSON_ITEM,
        _ => value.scalar().map_or(0, tokens::cost),
    }
}

/// The tools of a list, with OpenAI's, Gemini's and Bedrock's wrappers taken off and the APIs' own built-in tools left out.
pub fn read_list<'a>(file: FileId, list: &'a Value<'a>, tools: &mut Vec<Tool<'a>>) {
    for item in list.items() {
        let kind = item.str_of("type");
        if let Some(declarations) = item.first_of(&["functionDeclarations", "function_declarations"]) {
            tools.extend(declarations.items().iter().map(|value| Tool::new(file, value).for_gemini()));
        } else if let Some(function) = item.get("function").filter(|function| function.is_object()) {
            tools.push(Tool { is_for_api: true, ..Tool::new(file, function) });
        } else if let Some(spec) = item.get("toolSpec").filter(|spec| spec.is_object()) {
            let tool = Tool::new(file, spec);
            tools.push(Tool {
                is_for_api: true,
                input: tool.input.map(|input| input.get("json").unwrap_or(input)),
                ..tool
            });
        } else if let Some(group) = item.get("tools").filter(|_| kind == Some("namespace")) {
            read_list(file, group, tools);
        } else if !is_built_in(item) {
            tools.push(Tool::new(file, item));
        }
    }
}

fn is_built_in(item: &Value) -> bool {
    const BY_KEY: [&str; 7] =
        ["cachePoint", "googleSearch", "google_search", "codeExecution", "code_execution", "urlContext", "url_context"];
    let is_typed = item.str_of("type").is_some_and(|kind| !matches!(kind, "function" | "custom" | "object" | "tool"));
    (is_typed && item.first_of(&SCHEMA_KEYS).is_none() && !item.has("description")) || item.first_of(&BY_KEY).is_some()
}
