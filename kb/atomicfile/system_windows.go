package atomicfile

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// openFile uses os.Root, whose files can be renamed and removed while they are open.
func openFile(path string, flag int, mode fs.FileMode) (*os.File, error) {
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.OpenFile(filepath.Base(path), flag, mode)
}

// lockFile takes an exclusive lock, which closing file releases. Windows enforces locks, so
// this one is on a byte beyond any content.
func lockFile(file *os.File, mode lockMode) error {
	flags := uint32(windows.LOCKFILE_EXCLUSIVE_LOCK)
	if mode == nonblockingLock {
		flags |= windows.LOCKFILE_FAIL_IMMEDIATELY
	}
	return windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
}

func duplicateDescriptor(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }

// On Windows a file inherits its access from its directory.

func copyOwner(*os.File, fs.FileInfo) bool { return true }

func haveSameGroup(_, _ fs.FileInfo) bool { return true }
