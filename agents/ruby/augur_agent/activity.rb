# frozen_string_literal: true

module AugurAgent
  # What the process is doing: which test, and which request or job.
  module Activity
    # A request, a job, or a test's call into the application. The block names it, once it can.
    class Work
      attr_reader :id, :key

      def initialize(key, &name)
        @id = Random.urandom(8).unpack1("H*")
        @key = key
        @name = name
      end

      def name
        @name.call
      end
    end

    # Two runs of one test are different tests. Rails' tests of requests use models only to prepare and check them.
    Test = Struct.new(:name, :of_requests)

    class << self
      attr_reader :test

      def current
        Thread.current.thread_variable_get(:augur_work)
      end

      def doing(work)
        outer = current
        Thread.current.thread_variable_set(:augur_work, work)
        yield
      ensure
        Thread.current.thread_variable_set(:augur_work, outer)
      end

      def testing(name, test_class)
        outer = @test
        @test = Test.new(name, test_class.method_defined?(:assert_response))
        yield
      ensure
        @test = outer
        call_from_test(nil)
      end

      # Ruby's frames have no identity, so the same method from the same lines is the same call.
      def call_from_test(entrance)
        place = test && entrance && [entrance.first.method_name, *entrance.drop(1)]
        last_place, work = Thread.current.thread_variable_get(:augur_call)
        work = place && Work.new("route") { place.first } unless place == last_place
        Thread.current.thread_variable_set(:augur_call, [place, work])
        work
      end
    end
  end
end
