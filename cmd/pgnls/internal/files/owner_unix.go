//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner does what it may: only root can give a file away.
func keepOwner(file *os.File, original fs.FileInfo) {
	if stat, known := original.Sys().(*syscall.Stat_t); known && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
