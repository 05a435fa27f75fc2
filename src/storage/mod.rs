//! The user's folders, safe writes, and the decoding of files.

mod disk;
mod encoding;

pub(crate) use disk::{
    Folders, append_lines, describe, encoding_warning, file_name, free_path, is_draft, is_same_file,
    is_variant_file, keep_old_copy, load_variant, numbered_path, open_variant, read_start, set_aside,
    write_safely,
};
pub(crate) use encoding::{FileEncoding, Unencodable, decode_own_file};
