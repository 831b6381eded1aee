mod limits;
mod source;
mod source_csharp;
mod source_go;
mod source_jvm;
mod source_lists;
mod source_others;
mod source_rust;
