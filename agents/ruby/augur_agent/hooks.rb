# frozen_string_literal: true

require_relative "proxy_connection"
require_relative "trouble"

module AugurAgent
  # Each module here is prepended to one class of a driver or framework, when that class is first opened.
  module Hooks
    RAILS_VERSIONS = (6..8).freeze

    # Beneath Active Record, so that its log and its query assertions see neither comments nor markers.
    module Mysql2Client
      def augur_connection
        return @augur_connection if defined?(@augur_connection)

        @augur_connection = ProxyConnection.for(query_options) do |marker|
          method(:_query).super_method.call(marker, query_options.merge(async: false, stream: false))
        end
      end

      def prepare(sql)
        connection = Trouble.contained { augur_connection }
        statement = super(Trouble.contained { connection&.label_prepared(sql) } || sql)
        statement.instance_variable_set(:@augur_connection, connection)
        statement
      end

      private

      def _query(sql, options)
        super(Trouble.contained { augur_connection&.label(sql) } || sql, options)
      end
    end

    # A prepared statement of mysql2.
    module Mysql2Statement
      def execute(...)
        Trouble.contained { @augur_connection&.before_execution }
        super
      end
    end

    # Rails' fixtures and DatabaseCleaner open a test's transaction with this call, and applications do not.
    module Adapter
      def begin_transaction(**options)
        @augur_sandbox = open_transactions.zero? && options[:joinable] == false
        super
      end

      def begin_db_transaction
        Trouble.contained do
          client = @raw_connection || @connection
          client.augur_connection&.sandbox = @augur_sandbox if client.respond_to?(:augur_connection)
        end
        @augur_sandbox = false
        super
      end
    end

    # The whole Rack stack, so that the middleware's SQL is the request's too.
    module Application
      def call(env)
        Activity.doing(Hooks.request(env)) { super }
      end
    end

    # A controller's test sends its request past the Rack stack.
    module Controller
      def dispatch(name, request, *)
        Activity.current ? super : Activity.doing(Hooks.request(request.env)) { super }
      end
    end

    # A job is a unit of its own, even when a test runs it inside a request.
    module Job
      def perform_now(...)
        Activity.doing(Activity::Work.new("job") { self.class.name }) { super }
      end
    end

    # A test of Minitest, with its set-up.
    module MinitestTest
      def run(...)
        Activity.testing("#{self.class.name}##{name}", self.class) { super }
      end
    end

    # An example of RSpec, with its hooks.
    module RspecExample
      def run(...)
        Activity.testing(full_description, example_group) { super }
      end
    end

    # Trilogy's SQL goes without labels.
    module UnknownDriver
      def self.prepended(_driver)
        Trouble.say("the Ruby agent knows the mysql2 driver, but not trilogy")
      end
    end

    BY_CLASS = {
      "Mysql2::Client" => Mysql2Client,
      "Mysql2::Statement" => Mysql2Statement,
      "ActiveRecord::ConnectionAdapters::Mysql2Adapter" => Adapter,
      "ActiveRecord::ConnectionAdapters::TrilogyAdapter" => UnknownDriver,
      "Rails::Application" => Application,
      "ActionController::Metal" => Controller,
      "ActiveJob::Base" => Job,
      "Minitest::Test" => MinitestTest,
      "RSpec::Core::Example" => RspecExample
    }.freeze

    class << self
      def install
        name_of = Module.instance_method(:name)
        TracePoint.trace(:class) do |opening|
          hook = BY_CLASS[name_of.bind_call(opening.self)]
          Trouble.contained { opening.self.prepend(hook) if known_rails? } if hook
        end
      end

      # Named by its action, since the path may hold a token.
      def request(env)
        Activity::Work.new("route") do
          parameters = env["action_dispatch.request.path_parameters"] || {}
          "#{parameters[:controller]}##{parameters[:action]}" if parameters[:controller]
        end
      end

      private

      # Tests without their requests would pass for set-up, which is worse than no labels.
      def known_rails?
        return true if !defined?(::ActiveSupport::VERSION) || RAILS_VERSIONS.cover?(::ActiveSupport::VERSION::MAJOR)

        ProxyConnection.disabled = true
        Trouble.say("the Ruby agent does not know Rails #{::ActiveSupport::VERSION::STRING}")
        false
      end
    end
  end
end
