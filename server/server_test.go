package server_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"

	"github.com/stemma-nlp/stemma/internal/servertest"
	"github.com/stemma-nlp/stemma/morph"
	pb "github.com/stemma-nlp/stemma/proto/stemma/v1"
	"github.com/stemma-nlp/stemma/server"
)

// dial connects as a stock gRPC client does, without our codec.
func dial(t *testing.T, s *servertest.Server) *grpc.ClientConn {
	conn, err := grpc.NewClient(s.Address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(1<<16))
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func openDerive(t *testing.T, conn *grpc.ClientConn) pb.MorphologyService_DeriveClient {
	stream, err := pb.NewMorphologyServiceClient(conn).Derive(t.Context())
	must(t, err)
	return stream
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func request(id uint64, words ...string) *pb.DeriveRequest {
	r := &pb.DeriveRequest{BatchId: id}
	for _, word := range words {
		r.Items = append(r.Items, &pb.DeriveItem{Word: word, Relation: "AGENT"})
	}
	return r
}

func ask(stream pb.MorphologyService_DeriveClient, r *pb.DeriveRequest) (*pb.DeriveResponse, error) {
	if err := stream.Send(r); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return stream.Recv()
}

func TestStreamsKeepOrder(t *testing.T) {
	conn := dial(t, servertest.Start(t, servertest.Engine{}, server.Config{Threads: 3}))
	sizes := []int{1, 0, 700, 2, 256, 1, 1, 257, 3}
	var streams sync.WaitGroup
	for s := range 8 {
		stream := openDerive(t, conn)
		word := func(id, i int) string { return fmt.Sprintf("s%db%di%d", s, id, i) }
		streams.Go(func() {
			for id, size := range sizes {
				words := make([]string, size)
				for i := range words {
					words[i] = word(id, i)
				}
				if err := stream.Send(request(uint64(id), words...)); err != nil {
					t.Error(err)
				}
			}
			if err := stream.CloseSend(); err != nil {
				t.Error(err)
			}
		})
		streams.Go(func() {
			for id, size := range sizes {
				response, err := stream.Recv()
				if err != nil || response.BatchId != uint64(id) || len(response.Results) != size {
					t.Errorf("batch %d came back as %d with %d results: %v", id, response.GetBatchId(), len(response.GetResults()), err)
					return
				}
				for i, result := range response.Results {
					if got := result.Candidates[0].Word; got != word(id, i)+"er" {
						t.Errorf("%s gave %s", word(id, i), got)
					}
				}
			}
			if _, err := stream.Recv(); !errors.Is(err, io.EOF) {
				t.Errorf("the stream ended with %v", err)
			}
		})
	}
	streams.Wait()
}

func TestABadItemIsRefusedAlone(t *testing.T) {
	stream := openDerive(t, dial(t, servertest.Start(t, servertest.Engine{}, server.Config{})))
	for range 2 {
		response, err := ask(stream, request(1, "", strings.Repeat("x", 1000), "the", "sing"))
		must(t, err)
		var got []string
		for _, r := range response.Results {
			got = append(got, fmt.Sprint(r.GetError().GetKind(), len(r.Candidates)))
		}
		if want := []string{"ERROR_KIND_INVALID 0", "ERROR_KIND_TOO_LARGE 0", "ERROR_KIND_UNSPECIFIED 0", "ERROR_KIND_UNSPECIFIED 2"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABadRequestEndsItsStream(t *testing.T) {
	conn := dial(t, servertest.Start(t, servertest.Engine{}, server.Config{}))
	for want, r := range map[string]*pb.DeriveRequest{
		"InvalidArgument desc = top is -1":                 {Top: -1},
		"InvalidArgument desc = the batch has 65537 items": request(1, make([]string, pb.MaxRequestItems+1)...),
		"ResourceExhausted":                                request(1, strings.Repeat("x", pb.MaxRequestBytes)),
	} {
		if _, err := ask(openDerive(t, conn), r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAClientThatStopsReadingHoldsUpOnlyItself(t *testing.T) {
	s := servertest.Start(t, servertest.Engine{}, server.Config{Threads: 1})
	conn := dial(t, s)
	stalled, sent := openDerive(t, conn), make(chan struct{})
	go func() {
		for r := request(1, slices.Repeat([]string{strings.Repeat("x", 100)}, 100)...); stalled.Send(r) == nil; {
			select {
			case sent <- struct{}{}:
			case <-t.Context().Done():
			}
		}
	}()
	// A busy machine can only make this end sooner.
	for batches, flowing := 0, true; flowing; batches++ {
		select {
		case <-sent:
		case <-time.After(100 * time.Millisecond):
			flowing = false
		}
		if batches > 200 {
			t.Fatal("the server keeps reading a stream whose answers are not read")
		}
	}
	_, err := ask(openDerive(t, conn), request(1, "sing"))
	must(t, err)
}

func TestAPanicIsLoggedWithoutTheWord(t *testing.T) {
	var log bytes.Buffer
	s := servertest.Start(t, servertest.Engine{OnCall: func(_ context.Context, items []morph.DeriveItem) error {
		if items[0].Word == "secretboom" {
			panic("cannot handle " + items[0].Word)
		}
		return nil
	}}, server.Config{Threads: 1, Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	conn := dial(t, s)
	if _, err := ask(openDerive(t, conn), request(1, "secretboom")); status.Code(err) != codes.Internal {
		t.Errorf("got %v, want Internal", err)
	}
	_, err := ask(openDerive(t, conn), request(1, "secret", strings.Repeat("secret", 100)))
	must(t, errors.Join(err, s.Stop()))
	if got := log.String(); strings.Contains(got, "secret") || !strings.Contains(got, "servertest.Engine.Derive") || !strings.Contains(got, "grpc.method=Derive") {
		t.Errorf("the log is:\n%s", got)
	}
}

func TestStoppingAnswersWhatWasRead(t *testing.T) {
	working, release := make(chan struct{}), make(chan struct{})
	s := servertest.Start(t, servertest.Engine{OnCall: func(context.Context, []morph.DeriveItem) error {
		close(working)
		<-release
		return nil
	}}, server.Config{DrainTimeout: time.Hour})
	conn := dial(t, s)
	watching, stopWatching := context.WithCancel(t.Context())
	defer stopWatching()
	health, err := healthpb.NewHealthClient(conn).Watch(watching, &healthpb.HealthCheckRequest{Service: "stemma.v1.MorphologyService"})
	must(t, err)
	wantHealth := func(want healthpb.HealthCheckResponse_ServingStatus) {
		if got, err := health.Recv(); got.GetStatus() != want {
			t.Errorf("health is %v, %v; want %v", got, err, want)
		}
	}
	wantHealth(healthpb.HealthCheckResponse_SERVING)
	idle, busy := openDerive(t, conn), openDerive(t, conn)
	must(t, busy.Send(request(7, "sing")))
	<-working

	stopped := make(chan error)
	go func() { stopped <- s.Stop() }()
	wantHealth(healthpb.HealthCheckResponse_NOT_SERVING)
	stopWatching()
	close(release)
	if response, err := busy.Recv(); response.GetBatchId() != 7 {
		t.Errorf("the batch in progress got %v, %v", response, err)
	}
	for _, stream := range []pb.MorphologyService_DeriveClient{idle, busy} {
		if _, err := stream.Recv(); status.Code(err) != codes.Unavailable {
			t.Errorf("a stream ended with %v, want Unavailable", err)
		}
	}
	must(t, <-stopped)
}

func TestReflectionDescribesTheService(t *testing.T) {
	conn := dial(t, servertest.Start(t, servertest.Engine{}, server.Config{}))
	stream, err := reflectionpb.NewServerReflectionClient(conn).ServerReflectionInfo(t.Context())
	must(t, err)
	must(t, stream.Send(&reflectionpb.ServerReflectionRequest{
		MessageRequest: &reflectionpb.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: "stemma.v1.MorphologyService.Derive"},
	}))
	if response, err := stream.Recv(); len(response.GetFileDescriptorResponse().GetFileDescriptorProto()) == 0 {
		t.Errorf("got %v, %v", response, err)
	}
}
