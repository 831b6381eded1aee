//! The naming rules of MCP and of Agent Skills. Each fault completes "The name …".

use super::tool::Tool;
use crate::text::phrase::code;

fn has_character(c: char) -> String {
    if c == ' ' { "has a space".to_owned() } else { format!("has the character {}", code(&c.to_string())) }
}

pub fn tool_name_fault(tool: &Tool) -> Option<String> {
    let marks = if tool.is_gemini { "_-.:" } else { "_-." };
    let refused = tool.name().chars().find(|c| !c.is_ascii_alphanumeric() && !marks.contains(*c));
    refused.map(has_character).or_else(|| (tool.name().len() > 128).then(|| "is longer than 128 characters".to_owned()))
}

pub fn skill_name_fault(name: &str) -> Option<String> {
    let fault = if let Some(refused) = name.chars().find(|c| !c.is_alphanumeric() && *c != '-') {
        return Some(has_character(refused));
    } else if name.contains(char::is_uppercase) {
        "has a capital letter"
    } else if name.split('-').any(str::is_empty) {
        "has a hyphen at an end, or two in a row"
    } else if name.chars().count() > 64 {
        "is longer than 64 characters"
    } else {
        return None;
    };
    Some(fault.to_owned())
}
