package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// startWriteback starts asynchronous writeback of the dirty pages of file, which shortens a later
// sync. Errors are ignored.
func startWriteback(file *os.File) {
	_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
}

const canSyncFileSystem = true

// syncFileSystem syncs every file on the file system of file. One call takes far less time than a sync
// for each of many small files.
func syncFileSystem(file *os.File) error { return unix.Syncfs(int(file.Fd())) }
