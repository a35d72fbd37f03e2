package search

import (
	"encoding/binary"

	"idss/kb/infer"
	"idss/kb/value"
)

// A stateCodec encodes search states as short strings, which are equal if and only if the
// states are. Each value is one varint, whose low two bits are a tag for the payload in the
// remaining bits.
type stateCodec struct {
	interned   []value.Value
	indexByKey map[value.Key]int
	buffer     []byte
}

const (
	tagInteger  = iota // the payload is the value
	tagInterned        // the payload is an index into stateCodec.interned
	tagList            // the payload is the number of items that follow
)

func (c *stateCodec) encode(state infer.State) string {
	c.buffer = c.buffer[:0]
	c.appendValue(value.NewRawList(state))
	return string(c.buffer)
}

// appendValue appends the encoding of v to c.buffer.
func (c *stateCodec) appendValue(v value.Value) {
	if v.IsList() {
		c.buffer = binary.AppendVarint(c.buffer, int64(len(v.Items()))<<2|tagList)
		for _, item := range v.Items() {
			c.appendValue(item)
		}
		return
	}
	n, small := v.FastInt64()
	if !small && v.IsExact() && v.IsInteger() {
		n, small = v.Int64()
	}
	if small && n<<2>>2 == n {
		c.buffer = binary.AppendVarint(c.buffer, n<<2+tagInteger)
		return
	}
	index, ok := c.indexByKey[v.Key()]
	if !ok {
		index = len(c.interned)
		c.indexByKey[v.Key()] = index
		c.interned = append(c.interned, v)
	}
	c.buffer = binary.AppendVarint(c.buffer, int64(index)<<2|tagInterned)
}

func (c *stateCodec) decode(key string) infer.State {
	c.buffer = append(c.buffer[:0], key...)
	v, _ := c.readValue(c.buffer)
	return v.Items()
}

// readValue decodes the first value in encoded, and returns the bytes after it.
func (c *stateCodec) readValue(encoded []byte) (v value.Value, remaining []byte) {
	n, size := binary.Varint(encoded)
	remaining = encoded[size:]
	switch n & 3 {
	case tagInteger:
		return value.Int(n >> 2), remaining
	case tagInterned:
		return c.interned[n>>2], remaining
	}
	items := make([]value.Value, n>>2)
	for i := range items {
		items[i], remaining = c.readValue(remaining)
	}
	return value.NewRawList(items), remaining
}
