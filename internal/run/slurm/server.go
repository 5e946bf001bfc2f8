package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"rrbench/internal/model/endpoint"
	"rrbench/internal/sys/child"
)

const pollEvery = 250 * time.Millisecond

// ChoosePort puts a free port in the environment, where endpoints and Serve find it.
func ChoosePort() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	return os.Setenv(endpoint.PortEnv, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
}

// Local gives the address of the first endpoint that is on the task's own node.
func Local(endpoints []endpoint.Endpoint) (url.URL, error) {
	for _, e := range endpoints {
		base, _, _ := e.Credentials()
		if ip := net.ParseIP(base.Hostname()); base.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified() {
			return base, nil
		}
	}
	return url.URL{}, errors.New("--server needs a model on the task's own node, as with --base-url http://127.0.0.1:" + endpoint.PortMark + "/v1")
}

// Serve starts a task's own model server, and returns once it answers at base. Loading a model
// may take long, so only the job's time limit bounds the wait.
func Serve(ctx context.Context, command string, base url.URL, log io.Writer) (stop func(), err error) {
	if _, taken := probe(ctx, base); taken {
		return nil, fmt.Errorf("another server already answers at %s, perhaps with another model; write %s for the port in --server and --base-url",
			base.Host, endpoint.PortMark)
	}
	exited, stop, err := child.Background(strings.ReplaceAll(command, endpoint.PortMark, os.Getenv(endpoint.PortEnv)), log)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(log, "waiting for the model server at", base.Host)
	for {
		// A server that is still loading answers 503.
		if status, answered := probe(ctx, base); answered && status != http.StatusServiceUnavailable {
			return stop, nil
		}
		select {
		case <-time.After(pollEvery):
			continue
		case <-exited:
			err = errors.New("the --server command ended before it answered; it must stay in the foreground, and its output is above")
		case <-ctx.Done():
			err = ctx.Err()
		}
		stop()
		return nil, err
	}
}

func probe(ctx context.Context, base url.URL) (status int, answered bool) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, base.JoinPath("models").String(), nil)
	if err != nil {
		return 0, false
	}
	client := http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	res, err := client.Do(req)
	if err != nil {
		return 0, false
	}
	res.Body.Close()
	return res.StatusCode, true
}
