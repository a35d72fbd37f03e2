package atomicfile

import (
	"io/fs"
	"os"
)

// Permission bits.
const (
	ownerReadWrite fs.FileMode = 0o600
	groupBits      fs.FileMode = 0o070
	groupRead      fs.FileMode = 0o040
	otherBits      fs.FileMode = 0o007
	otherRead      fs.FileMode = 0o004
)

// limitMode clears the group bits of mode unless limit is group-readable, and likewise the bits for
// others.
func limitMode(mode, limit fs.FileMode) fs.FileMode {
	if limit&groupRead == 0 {
		mode &^= groupBits
	}
	if limit&otherRead == 0 {
		mode &^= otherBits
	}
	return mode
}

// statInputs returns the regular files among t.Inputs. The mode of a pipe or device does not describe
// its data.
func (t Target) statInputs() (inputs []fs.FileInfo) {
	for _, path := range t.Inputs {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			inputs = append(inputs, info)
		}
	}
	return inputs
}

// getCreationMode returns the mode to pass to open, which applies the umask to it.
func (t Target) getCreationMode(dest destination) fs.FileMode {
	if t.Private || t.isEdit {
		return ownerReadWrite
	}
	mode := fs.FileMode(0o666)
	if dest.existing != nil {
		mode = limitMode(mode, dest.existing.Mode())
	}
	for _, input := range t.statInputs() {
		mode = limitMode(mode, input.Mode())
	}
	return mode
}

// setAccess copies the owner, group and mode of the existing file at dest, if any. Unless target is an
// edit, the umask and target.Inputs restrict that mode.
func (t *tempFile) setAccess(target Target, dest destination) error {
	createdInfo, err := t.Stat()
	if err != nil {
		return err
	}
	t.mode = createdInfo.Mode()
	sources := target.statInputs()
	if dest.existing != nil {
		// Only root can change a file's owner, so a replaced output may belong to the current user.
		if !copyOwner(t.File, dest.existing) && target.isEdit && !target.Force {
			return ErrOwner
		}
		if err := copyACL(t.File, dest.path); err != nil {
			return err
		}
		t.mode = dest.existing.Mode()
		sources = append(sources, dest.existing)
		if !target.isEdit {
			t.mode = limitMode(t.mode, createdInfo.Mode())
		}
	}
	currentInfo, err := t.Stat()
	if err != nil {
		return err
	}
	for _, source := range sources {
		if source.Mode()&otherRead == 0 && !haveSameGroup(currentInfo, source) {
			t.mode &^= groupBits
		}
	}
	return t.setMode(t.mode | ownerReadWrite)
}

// setMode sets the file's mode. It skips a redundant chmod, which file systems such as FAT reject.
func (t *tempFile) setMode(mode fs.FileMode) error {
	info, err := t.Stat()
	if err != nil || info.Mode() == mode {
		return err
	}
	return t.Chmod(mode)
}
