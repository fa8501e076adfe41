# frozen_string_literal: true

require_relative "activity"
require_relative "stack"

module AugurAgent
  # Writes the comments and markers of one connection to the proxy.
  class ProxyConnection
    HOSTS = [ENV.fetch("AUGUR_HOST", nil), "127.0.0.1"].compact.freeze
    MOST_FRAMES = 12
    # The server would keep a comment in a view or a stored program.
    DEFINITION = /\A\s*(create|alter)\b/in.freeze
    BEGINNING = /\A\s*(begin|start\s+transaction)\b/in.freeze

    class << self
      attr_accessor :announced_test, :disabled

      # Nil for a connection to anywhere else. The block sends a statement.
      def for(options, &send)
        new(send) if HOSTS.include?(options[:host]) && options[:port].to_s == ENV.fetch("AUGUR_PORT")
      end
    end

    # Whether the next transaction is a test's own.
    attr_writer :sandbox

    def initialize(send)
      @send = send
    end

    # A statement that runs at once carries its request in its comment.
    def label(sql)
      return sql if self.class.disabled

      work, calls = origin
      announce_test
      announce_work(nil) unless work
      announce_sandbox if @sandbox && BEGINNING.match?(sql.b)
      append(sql, { "request_id" => work&.id, work&.key => work&.name }, calls)
    end

    # A prepared statement outlives its request, so a marker names that.
    def label_prepared(sql)
      self.class.disabled ? sql : append(sql, {}, origin.last)
    end

    def before_execution
      return if self.class.disabled

      work, = origin
      announce_test
      announce_work(work)
    end

    private

    def origin
      calls = Stack.project_calls
      work = Activity.current
      return [work, calls.reject(&:in_test?)] if work
      return [nil, calls.select(&:in_test?)] if preparing_requests?(calls)

      [Activity.call_from_test(Stack.entrance(calls)), calls]
    end

    def preparing_requests?(calls)
      Activity.test&.of_requests && calls.any?(&:in_test?)
    end

    def announce_test
      test = Activity.test
      return if test.nil? || test.equal?(self.class.announced_test)

      self.class.announced_test = test
      @work = nil
      mark("test #{test.name}")
    end

    def announce_work(work)
      return if work.equal?(@work)

      @work = work
      work ? mark("request #{work.name}", " /*request_id='#{work.id}'*/") : mark("end")
    end

    def announce_sandbox
      @sandbox = false
      mark("sandbox")
    end

    def mark(marker, tag = "")
      @send.call("DO 0 /* augur:#{marker.b.gsub(%r{[^\w ./:#-]}n, '_')} */#{tag}")
    end

    def append(sql, pairs, calls)
      text = comment(pairs.merge("augur_frames" => calls.first(MOST_FRAMES).join("|")))
      bytes = sql.b
      return sql if text.empty? || DEFINITION.match?(bytes) || !sql.encoding.ascii_compatible?

      # After a semicolon, the comment would be a statement of its own.
      "#{bytes.rstrip.delete_suffix(';')} /*#{text}*/".force_encoding(sql.encoding)
    end

    def comment(pairs)
      pairs.filter_map { |key, value| "#{key}='#{encode(value)}'" unless value.to_s.empty? }.join(",")
    end

    def encode(value)
      value.b.gsub(%r{[^\w./:|-]}n) { |byte| format("%%%02X", byte.ord) }
    end
  end
end
