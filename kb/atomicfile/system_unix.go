//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func openFile(path string, flag int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, flag|syscall.O_NOFOLLOW, mode)
}

// lockFile takes an exclusive advisory lock, which closing file releases.
func lockFile(file *os.File, mode lockMode) error {
	operation := syscall.LOCK_EX
	if mode == nonblockingLock {
		operation |= syscall.LOCK_NB
	}
	for {
		err := syscall.Flock(int(file.Fd()), operation)
		if !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

func duplicateDescriptor(descriptor int, name string) (*os.File, error) {
	duplicate, err := syscall.Dup(descriptor)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicate), name), nil
}

func getOwner(info fs.FileInfo) (userID, groupID int) {
	stat := info.Sys().(*syscall.Stat_t)
	return int(stat.Uid), int(stat.Gid)
}

// copyOwner sets the owner and group of file to those of original, and reports whether both match.
func copyOwner(file *os.File, original fs.FileInfo) bool {
	userID, groupID := getOwner(original)
	_ = file.Chown(-1, groupID) // a separate call, because it does not require root
	_ = file.Chown(userID, -1)
	info, err := file.Stat()
	if err != nil {
		return false
	}
	actualUserID, actualGroupID := getOwner(info)
	return actualUserID == userID && actualGroupID == groupID
}

func haveSameGroup(first, second fs.FileInfo) bool {
	_, firstID := getOwner(first)
	_, secondID := getOwner(second)
	return firstID == secondID
}
