package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// shipped is what an archive holds besides the program, at the same paths as in
// a clone, so that the same install lines serve both.
var shipped = []string{
	"LICENSE", "README.md", "README.fr.md", "docs", "editors/examples", "editors/helix",
	"editors/nvim/doc", "editors/nvim/ftplugin", "editors/nvim/lsp", "editors/nvim/lua",
	"editors/nvim/plugin", "editors/nvim/syntax",
}

// archiveTime is every member's date, so that the same sources give the same checksum.
var archiveTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// writeArchive writes a .zip for Windows or a .tar.gz for the others, and returns its path.
func (r *release) writeArchive(p platform, server []file) (string, error) {
	files, err := readTrees(os.DirFS(r.root), shipped)
	if err != nil {
		return "", err
	}
	write, extension := writeTarGzip, ".tar.gz"
	if p.goos == "windows" {
		write, extension = writeZip, ".zip"
	}
	var archive bytes.Buffer
	if err := write(&archive, r.name(p), append(files, server...)); err != nil {
		return "", err
	}
	out := filepath.Join(r.out, r.name(p)+extension)
	return out, os.WriteFile(out, archive.Bytes(), 0o644)
}

func readTrees(root fs.FS, trees []string) ([]file, error) {
	var files []file
	for _, tree := range trees {
		err := fs.WalkDir(root, tree, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(root, name)
			files = append(files, file{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func writeTarGzip(w io.Writer, folder string, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := tar.Header{Name: path.Join(folder, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: archiveTime}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, folder string, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := zip.FileHeader{Name: path.Join(folder, f.name), Method: zip.Deflate, Modified: archiveTime}
		header.SetMode(f.mode)
		member, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
