package training

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/tidwall/gjson"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/export"
	"rrbench/internal/model/wire"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/progress"
	"rrbench/internal/sys/textfile"
)

//go:embed card.md
var card []byte

// example is a row in TRL's conversational prompt-completion form, so that only the reply is learnt.
type example struct {
	Prompt     []message         `parquet:"prompt,list"`
	Completion []message         `parquet:"completion,list"`
	Images     []*export.Picture `parquet:"images,list,optional"`
	Role       string            `parquet:"role"`
	Method     string            `parquet:"method"`
	Context    string            `parquet:"context"`
	Query      string            `parquet:"query,optional"`
	// Teacher is what gave the reply.
	Teacher string `parquet:"teacher"`
}

type message struct {
	Role    string    `parquet:"role"`
	Content []content `parquet:"content,list"`
}

// content is a text, or the place of the next image.
type content struct {
	Type string `parquet:"type"`
	Text string `parquet:"text,optional"`
}

// imagesFeature has Hugging Face decode the column.
var imagesFeature = parquet.KeyValueMetadata("huggingface", `{"info":{"features":{"images":[{"_type":"Image"}]}}}`)

// sourcesAtOnce make one row group, which is all that is held in memory.
const sourcesAtOnce = 16

const tableFile = "train.parquet"

type tableWriter struct {
	data    *dataset.Dataset
	store   *store.Store
	summary *Summary
}

// CheckFolder refuses a folder that holds anything.
func CheckFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot export to %s: %w", dir, err)
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty: choose a new or empty folder for --out", dir)
	}
	return nil
}

func (t *tableWriter) write(ctx context.Context, dir string, sources []source, report func(done, total int)) error {
	if err := CheckFolder(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	err := textfile.StreamAtomic(filepath.Join(dir, tableFile), func(w io.Writer) error {
		out := parquet.NewGenericWriter[example](w, imagesFeature, parquet.Compression(&parquet.Snappy), parquet.SkipPageBounds("images", "list", "element", "bytes"))
		done := 0
		for group := range slices.Chunk(sources, sourcesAtOnce) {
			if err := t.writeGroup(ctx, out, group); err != nil {
				return err
			}
			done += len(group)
			report(done, len(sources))
		}
		return out.Close()
	})
	if err != nil {
		return err
	}
	_, err = export.CopyCredits(t.data, dir)
	return errors.Join(err, textfile.WriteAtomic(filepath.Join(dir, "README.md"), card))
}

func (t *tableWriter) writeGroup(ctx context.Context, out *parquet.GenericWriter[example], group []source) error {
	examples := make([][]example, len(group))
	err := progress.Each(ctx, group, runtime.GOMAXPROCS(0), nil, func(ctx context.Context, i int, s source) (err error) {
		examples[i], err = t.examples(ctx, s)
		return err
	})
	if err != nil {
		return err
	}
	for i, s := range group {
		if s.role == writer {
			t.summary.Writer += len(examples[i])
		} else {
			t.summary.Reader += len(examples[i])
		}
		if _, err := out.Write(examples[i]); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (t *tableWriter) examples(ctx context.Context, s source) (examples []example, err error) {
	calls, err := exchanges(t.store, s.calls)
	for _, call := range calls {
		if schema := call.Request.Schema; schema != nil && strings.HasPrefix(call.Reply.ServedBy, "sim/") {
			call.Reply.Text = inOrder(gjson.Parse(call.Reply.Text), gjson.ParseBytes(schema.JSON))
		}
		e := example{
			Prompt: messagesOf(wire.Turns(call.Request)), Completion: []message{{"assistant", []content{{"text", call.Reply.Text}}}},
			Images: []*export.Picture{}, Role: s.role, Method: s.method, Context: s.context, Query: s.query, Teacher: call.Reply.ServedBy,
		}
		for _, part := range call.Request.Parts {
			if part.Picture == nil {
				continue
			}
			jpeg, err := t.data.JPEG(ctx, *part.Picture)
			if err != nil {
				return nil, err
			}
			e.Images = append(e.Images, &export.Picture{Bytes: jpeg})
		}
		examples = append(examples, e)
	}
	return examples, err
}

func messagesOf(turns []wire.Turn) (messages []message) {
	for _, turn := range turns {
		m := message{Role: "user"}
		if turn.ByModel {
			m.Role = "assistant"
		}
		for _, block := range turn.Blocks {
			if block.JPEG != nil {
				m.Content = append(m.Content, content{Type: "image"})
			} else {
				m.Content = append(m.Content, content{"text", block.Text})
			}
		}
		messages = append(messages, m)
	}
	return messages
}
