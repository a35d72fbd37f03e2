package ets

import (
	"encoding/binary"
	"math"
	"sync"
)

// maxCachedValues bounds the memory of a Cache, in values of series. An entry also counts as
// entryOverhead values.
const maxCachedValues, entryOverhead = 500_000, 50

// A Cache memoizes Fit. The zero value is an empty cache, which is safe for concurrent use.
type Cache struct {
	mutex      sync.Mutex
	fits       map[string]func() *Model
	valueCount int
}

// Fit returns Fit(values, period). The caller must not modify values afterwards.
func (c *Cache) Fit(values []float64, period int) *Model {
	key := binary.AppendUvarint(make([]byte, 0, 8*len(values)+8), uint64(period))
	for _, value := range values {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(value))
	}
	c.mutex.Lock()
	fit := c.fits[string(key)]
	if fit == nil {
		if c.fits == nil || c.valueCount > maxCachedValues {
			c.fits = map[string]func() *Model{}
			c.valueCount = 0
		}
		fit = sync.OnceValue(func() *Model { return Fit(values, period) })
		c.fits[string(key)] = fit
		c.valueCount += len(values) + entryOverhead
	}
	c.mutex.Unlock()
	return fit()
}
