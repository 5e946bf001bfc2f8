package video

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const (
	// cacheVersion changes with the form of an index or the look of a picture.
	cacheVersion   = "2"
	defaultCacheMB = 2048
	// shards are folders that each keep to their share of the limit, so that no
	// write has to walk the whole cache and processes need no lock.
	shards = 256
)

// cache is a folder of files that may vanish at any time. A failure to use it only costs time.
type cache struct {
	dir   string
	limit int64
}

func openCache() (cache, error) {
	c := cache{limit: defaultCacheMB << 20}
	if text := os.Getenv("RRBENCH_CACHE_MB"); text != "" {
		mb, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return c, fmt.Errorf("RRBENCH_CACHE_MB is %q; give a whole number of megabytes, or 0 for no cache", text)
		}
		c.limit = int64(mb) << 20
	}
	root, err := CacheDir()
	if err != nil {
		c.limit = 0
	}
	c.dir = filepath.Join(root, "frames")
	return c, nil
}

// CacheDir is the folder for whatever can be made again: RRBENCH_CACHE, or one in the user's cache folder.
func CacheDir() (string, error) {
	if dir := os.Getenv("RRBENCH_CACHE"); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "rrbench"), err
}

func (c cache) path(key string) string {
	sum := sha256.Sum256([]byte(cacheVersion + " " + key))
	return filepath.Join(c.dir, hex.EncodeToString(sum[:1]), hex.EncodeToString(sum[1:16]))
}

// get checks the sum that ends each entry, since entries are written without waiting for the disk.
func (c cache) get(key string) ([]byte, bool) {
	if c.limit == 0 {
		return nil, false
	}
	path := c.path(key)
	entry, err := os.ReadFile(path)
	n := len(entry) - crc32.Size
	if err != nil || n <= 0 || crc32.ChecksumIEEE(entry[:n]) != binary.BigEndian.Uint32(entry[n:]) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return entry[:n], true
}

// put may use the spare capacity of data.
func (c cache) put(key string, data []byte) {
	entry := binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	room := c.limit/shards - int64(len(entry))
	path := c.path(key)
	if room < 0 || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	trim(filepath.Dir(path), room)
	_ = os.WriteFile(path, entry, 0o600)
}

// trim keeps as many of the most recently used entries as fit.
func trim(shard string, room int64) {
	entries, _ := os.ReadDir(shard)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		room -= file.Size()
		if room < 0 {
			_ = os.Remove(filepath.Join(shard, file.Name()))
		}
	}
}

// rememberOf gives a cached fact about a file as it is now.
func rememberOf[T any](path, fact string, compute func() (T, error)) (value T, err error) {
	store, err := openCache()
	if err != nil {
		return value, err
	}
	key, err := stamp(path)
	if err != nil {
		return value, err
	}
	return remember(store, key+" "+fact, compute)
}

// remember gives a cached value, or computes and stores it.
func remember[T any](c cache, key string, compute func() (T, error)) (T, error) {
	if data, ok := c.get(key); ok {
		var value T
		if gob.NewDecoder(bytes.NewReader(data)).Decode(&value) == nil {
			return value, nil
		}
	}
	value, err := compute()
	var data bytes.Buffer
	if err == nil && gob.NewEncoder(&data).Encode(value) == nil {
		c.put(key, data.Bytes())
	}
	return value, err
}
