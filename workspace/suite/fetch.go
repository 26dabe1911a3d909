package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"path"
	"syscall"
	"time"

	"deskstudio/evaldsl/translate"
	"deskstudio/model"
	"deskstudio/workspace"
)

// Fetcher downloads the remote assets and gold files of tasks.
type Fetcher struct {
	// Private allows addresses on this machine and its own networks, which a stranger's task must not reach unasked.
	Private bool
	// Progress, which may be nil, is told of each address.
	Progress func(url string)
}

// Fetch downloads what the task lacks, and pins each asset by its hash. It gives the number of files.
// A download that differs from its pin is refused.
func (f Fetcher) Fetch(ctx context.Context, doc *workspace.Document) (fetched int, err error) {
	if doc.Broken() {
		return 0, doc.Problems()
	}
	pack := doc.Pack()
	for _, step := range pack.Task.Steps() {
		if _, absent := fs.Stat(pack.Files, path.Clean(step.From)); step.URL == "" || absent == nil {
			continue
		}
		if fault := f.fetchAsset(ctx, doc, step); fault != nil {
			err = errors.Join(err, fault)
		} else {
			fetched++
		}
	}
	origin, fault := ReadOrigin(pack.Files)
	if err = errors.Join(err, fault); err != nil || origin == nil || pack.Runs.Has(model.ReferenceRun) {
		return fetched, err
	}
	err = makeReference(doc.Dir(), pack.Task, origin.Gold, func(gold translate.Gold) (io.ReadCloser, error) {
		if gold.URL == "" {
			return nil, fs.ErrNotExist
		}
		return f.get(ctx, gold.URL)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return fetched, nil
	} else if err == nil {
		fetched += len(origin.Gold)
	}
	return fetched, err
}

func (f Fetcher) fetchAsset(ctx context.Context, doc *workspace.Document, step model.SetupStep) error {
	body, err := f.get(ctx, step.URL)
	if err != nil {
		return err
	}
	defer body.Close()
	return doc.AddAsset("Fetch "+path.Base(step.From), path.Clean(step.From), body, func(hash model.Hash) error {
		if step.Hash != "" && step.Hash != hash {
			return fmt.Errorf("%s has changed since it was pinned: its sha256 is now %s", step.URL, hash)
		}
		return nil
	}, func(task *model.Task, hash model.Hash) {
		for _, steps := range [][]model.SetupStep{task.Setup, task.Finish} {
			for i := range steps {
				if steps[i].URL == step.URL && steps[i].From == step.From {
					steps[i].Hash = hash
				}
			}
		}
	})
}

func (f Fetcher) get(ctx context.Context, url string) (io.ReadCloser, error) {
	if f.Progress != nil {
		f.Progress(url)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout, transport.DisableKeepAlives = time.Minute, true
	// The user's own proxy is often local, and then decides for itself what may be reached.
	if proxy, _ := transport.Proxy(request); !f.Private && proxy == nil {
		transport.DialContext = (&net.Dialer{Timeout: 30 * time.Second, Control: refusePrivate}).DialContext
	}
	response, err := (&http.Client{Transport: transport}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(fmt.Errorf("%s: %s", url, response.Status), response.Body.Close())
	}
	return http.MaxBytesReader(nil, response.Body, model.MaxFileSize), nil
}

func refusePrivate(_, address string, _ syscall.RawConn) error {
	to, err := netip.ParseAddrPort(address)
	if ip := to.Addr().Unmap(); err == nil && (!ip.IsGlobalUnicast() || ip.IsPrivate()) {
		return errors.New("the address is on this machine or its own network; --private allows that")
	}
	return err
}
