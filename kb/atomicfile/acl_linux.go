package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// copyACL copies the POSIX access control list of originalPath, if it has one. The group bits
// of such a file are the list's mask, and would grant the group too much without the list.
func copyACL(file *os.File, originalPath string) error {
	const attribute, maxSize = "system.posix_acl_access", 64 << 10
	list := make([]byte, maxSize)
	size, err := unix.Getxattr(originalPath, attribute, list)
	if err != nil {
		_ = unix.Fremovexattr(int(file.Fd()), attribute) // removes a list inherited from the directory
		return nil
	}
	return unix.Fsetxattr(int(file.Fd()), attribute, list[:size], 0)
}
