//go:build !linux

package atomicfile

import "os"

// startWriteback does nothing, as only Linux has a call that begins a write without waiting.
func startWriteback(*os.File) {}

const canSyncFileSystem = false

// syncFileSystem does nothing, so the caller must sync each file.
func syncFileSystem(*os.File) error { return nil }
