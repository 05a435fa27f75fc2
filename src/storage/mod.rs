//! Where the user's files live, and how to read and write them so that a failure loses nothing.
//!
//! | file | job |
//! | --- | --- |
//! | `folders` | finds the places of the user's settings, games, variants and so on |
//! | `paths` | chooses names for new files, and compares paths |
//! | `reading` | reads files up to a limit on their size |
//! | `variant_files` | loads variants from files |
//! | `safe_write` | replaces a file's contents, with `access_rights` to keep its owner and mode |
//! | `logs` | adds lines at the end of a file |
//! | `backups` | keeps damaged files, and copies of files that are about to be replaced |
//! | `io_error` | words an input or output error for the user |

mod access_rights;
mod backups;
mod folders;
mod io_error;
mod logs;
mod paths;
mod reading;
mod safe_write;
mod variant_files;

pub(crate) use backups::{keep_old_copy, rename_as_damaged};
pub(crate) use folders::{Folders, create_private_folder};
pub(crate) use io_error::describe_io_error;
pub(crate) use logs::append_lines;
pub(crate) use paths::{is_same_file, numbered_path, safe_file_name, unused_ron_path};
pub(crate) use reading::{encoding_warning, read_at_most};
pub(crate) use safe_write::{is_draft, write_safely};
pub(crate) use variant_files::{is_variant_file, load_variant, load_variant_by_name};
