package client

import (
	"context"
	"errors"
	"io"
	"sync"

	"google.golang.org/grpc"
)

// maxIdleStreams is how many streams of one method stay open between calls.
const maxIdleStreams = 64

// A streamPool lends a stream to one batch at a time. So no batch waits behind
// another, a cancelled one takes only its own stream along, and a caller needs
// no goroutine but its own.
type streamPool struct {
	conn *grpc.ClientConn

	mu sync.Mutex
	// idle holds the open streams of each method, the last used last.
	idle map[string][]*stream
}

// A stream opens at its first exchange.
type stream struct {
	ctx  context.Context
	end  context.CancelFunc
	open grpc.ClientStream
}

// exchange sends one request and reads its response.
func (p *streamPool) exchange(ctx context.Context, method string, request, response any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A proxy or a restart may have ended an idle stream, with any status.
	// Calls change nothing, so it is safe to try again on a new one.
	if s := p.take(method); s != nil {
		if err := p.exchangeOn(ctx, s, method, request, response); err == nil || ctx.Err() != nil {
			return err
		}
	}
	s := &stream{}
	s.ctx, s.end = context.WithCancel(context.Background())
	return p.exchangeOn(ctx, s, method, request, response)
}

func (p *streamPool) exchangeOn(ctx context.Context, s *stream, method string, request, response any) error {
	stop := context.AfterFunc(ctx, s.end)
	err := s.exchange(p.conn, method, request, response)
	if !stop() || err != nil || !p.keep(method, s) {
		s.end()
	}
	return err
}

// take returns an idle stream, or nil.
func (p *streamPool) take(method string) *stream {
	p.mu.Lock()
	defer p.mu.Unlock()
	if idle := p.idle[method]; len(idle) > 0 {
		p.idle[method] = idle[:len(idle)-1]
		return idle[len(idle)-1]
	}
	return nil
}

// keep takes back a stream, unless enough are idle.
func (p *streamPool) keep(method string, s *stream) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle[method]) == maxIdleStreams {
		return false
	}
	p.idle[method] = append(p.idle[method], s)
	return true
}

func (s *stream) exchange(conn *grpc.ClientConn, method string, request, response any) (err error) {
	if s.open == nil {
		if s.open, err = conn.NewStream(s.ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, method); err != nil {
			return err
		}
	}
	// When a send meets the end of the stream, the receive says why it ended.
	if err := s.open.SendMsg(request); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	return s.open.RecvMsg(response)
}
