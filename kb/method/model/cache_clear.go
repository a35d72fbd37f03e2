package model

import (
	"errors"
	"os"
	"slices"
)

// ListStoredPaths returns those of ListPaths that hold a model, whether or not it is compatible.
func (c *Cache) ListStoredPaths() []string {
	paths := slices.DeleteFunc(c.ListPaths(), func(path string) bool { return !isModelFile(path) })
	if len(paths) == 0 {
		return nil
	}
	return paths
}

// Clear deletes the files of ListStoredPaths, and discards the model in memory.
func (c *Cache) Clear() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.model = nil
	c.loaded = false
	for _, path := range c.ListStoredPaths() {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
