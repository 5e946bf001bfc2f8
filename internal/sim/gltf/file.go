package gltf

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
)

// object is a JSON object of the format.
type object = map[string]any

// file is a glTF 2.0 document with its binary buffer.
type file struct {
	lists  map[string][]object
	buffer []byte
	// known finds what was added before, by a hash of its content.
	known map[[sha256.Size]byte]int
}

func newFile() *file { return &file{lists: map[string][]object{}, known: map[[sha256.Size]byte]int{}} }

// add appends to one of the document's lists, and gives the index.
func (f *file) add(list string, o object) int {
	f.lists[list] = append(f.lists[list], o)
	return len(f.lists[list]) - 1
}

// share is add for what many may refer to.
func (f *file) share(list string, o object) int {
	text, _ := json.Marshal([]any{list, o}) // a bad number is reported by write
	return f.once(text, func() int { return f.add(list, o) })
}

func (f *file) once(content []byte, add func() int) int {
	key := sha256.Sum256(content)
	index, found := f.known[key]
	if !found {
		index = add()
		f.known[key] = index
	}
	return index
}

func (f *file) view(data []byte) int {
	return f.once(data, func() int {
		view := object{"buffer": 0, "byteOffset": len(f.buffer), "byteLength": len(data)}
		f.buffer = pad(append(f.buffer, data...), 0)
		return f.add("bufferViews", view)
	})
}

func pad(data []byte, with byte) []byte {
	return append(data, bytes.Repeat([]byte{with}, -len(data)&3)...)
}

// The format's numbers for the types of components.
const (
	unsignedInt = 5125
	float       = 5126
)

// floats stores vectors of one width, with their bounds.
func (f *file) floats(width int, values []float64) int {
	var data []byte
	least, most := make([]float32, width), make([]float32, width)
	for i, value := range values {
		v := float32(value)
		if i < width {
			least[i], most[i] = v, v
		}
		least[i%width], most[i%width] = min(least[i%width], v), max(most[i%width], v)
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	kind := [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}[width]
	return f.share("accessors", object{"bufferView": f.view(data), "componentType": float, "count": len(values) / width, "type": kind, "min": least, "max": most})
}

func (f *file) indices(triangles [][3]int32) int {
	data, _ := binary.Append(nil, binary.LittleEndian, triangles) // their size is fixed
	return f.share("accessors", object{"bufferView": f.view(data), "componentType": unsignedInt, "count": 3 * len(triangles), "type": "SCALAR"})
}

// write gives the binary form, whose first node is the root.
func (f *file) write(w io.Writer, asset object) error {
	document := object{"asset": asset, "scene": 0, "scenes": []object{{"nodes": []int{0}}}, "buffers": []object{{"byteLength": len(f.buffer)}}}
	for name, list := range f.lists {
		document[name] = list
	}
	text, err := json.Marshal(document)
	if err != nil {
		return err
	}
	text = pad(text, ' ')
	const magic, version, headers, jsonChunk, binaryChunk = 0x46546c67, 2, 28, 0x4e4f534a, 0x004e4942
	size := int64(headers + len(text) + len(f.buffer))
	if size > math.MaxUint32 {
		return errors.New("the scene is past glTF's limit of 4 GiB: choose fewer frames")
	}
	for _, piece := range []any{[]uint32{magic, version, uint32(size), uint32(len(text)), jsonChunk}, text, []uint32{uint32(len(f.buffer)), binaryChunk}, f.buffer} {
		if err := binary.Write(w, binary.LittleEndian, piece); err != nil {
			return err
		}
	}
	return nil
}
