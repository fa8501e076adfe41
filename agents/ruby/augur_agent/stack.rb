# frozen_string_literal: true

module AugurAgent
  # Finds the project's own frames on the stack.
  module Stack
    ROOT = File.join(File.realpath(ENV.fetch("AUGUR_ROOT", ".")), "")
    FOREIGN = %r{(\A|/)(vendor/(bundle|cache)|gems/[^/]+-\d[^/]*|bin)/|(\A|/)(Rakefile|config\.ru)\z}.freeze
    TEST = %r{(\A|/)(test|spec)s?/|_(test|spec)\.rb\z}.freeze

    # A line of the project. There is one for each, so its text is made only once.
    class Call
      attr_reader :method_name, :to_s

      def initialize(path, line, label)
        @in_test = TEST.match?(path)
        @method_name = label.sub(/\A(?:(?:block(?: \(\d+ levels\))?|rescue|ensure) in )+/, "")
        @to_s = "#{path}:#{line}:#{@method_name}"
      end

      def in_test?
        @in_test
      end
    end

    # The calls are by line, and then by label.
    Source = Struct.new(:path, :calls)

    @sources = {}

    class << self
      # Innermost first.
      def project_calls
        caller_locations.filter_map do |location|
          source = source(location.absolute_path || location.path)
          call(source, location.lineno, location.label) if source
        end
      end

      # The outermost call that a test makes into the application, and its callers.
      def entrance(calls)
        index = (0...calls.size - 1).reverse_each.find { |at| !calls[at].in_test? && calls[at + 1].in_test? }
        calls.drop(index) if index
      end

      private

      def call(source, line, label)
        (source.calls[line] ||= {})[label] ||= Call.new(source.path, line, label)
      end

      def source(file)
        @sources.fetch(file) do
          ours = file&.start_with?(ROOT) && !file.start_with?(__dir__)
          path = file.delete_prefix(ROOT) if ours
          @sources[file] = (Source.new(path, {}) if path && !FOREIGN.match?(path))
        end
      end
    end
  end
end
