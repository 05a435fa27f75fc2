//! Giving a draft, the temporary file of a safe write, the access rights of the file that it is to replace.

use std::fs::File;
use std::io;

/// Gives `draft` the owner, group, mode and extended attributes of `original`. On Linux the attributes
/// include the access control list.
///
/// Fails if the draft cannot be made the same, or if the original has a second hard link, which would keep
/// the old bytes.
#[cfg(unix)]
pub(super) fn copy_access_rights(original: &File, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let wanted = original.metadata()?;
    let actual = draft.metadata()?;
    if wanted.nlink() != 1 {
        return Err(io::ErrorKind::TooManyLinks.into());
    }

    if actual.uid() != wanted.uid() || actual.gid() != wanted.gid() {
        fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    copy_extended_attributes(original, draft)?;
    draft.set_permissions(wanted.permissions())
}

/// Gives `draft` the permissions of `original`.
#[cfg(not(unix))]
pub(super) fn copy_access_rights(original: &File, draft: &File) -> io::Result<()> {
    let permissions = original.metadata()?.permissions();
    draft.set_permissions(permissions)
}

/// Makes the extended attributes of `draft` equal to those of `original`, if the file system has any.
#[cfg(unix)]
fn copy_extended_attributes(original: &File, draft: &File) -> io::Result<()> {
    use xattr::FileExt;

    let original_names = match original.list_xattr() {
        Ok(names) => names,
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        Err(error) => return Err(error),
    };

    // The draft may have inherited an access control list from its folder, which the original lacks.
    for name in draft.list_xattr()? {
        if original.get_xattr(&name)?.is_none() {
            draft.remove_xattr(&name)?;
        }
    }

    for name in original_names {
        let value = original.get_xattr(&name)?;
        if value != draft.get_xattr(&name)? {
            draft.set_xattr(&name, &value.unwrap_or_default())?;
        }
    }
    Ok(())
}
