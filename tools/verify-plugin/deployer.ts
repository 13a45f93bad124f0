// The calls that write state. They belong to this tool alone, and reach only the fake API.
import * as pb from "@pulumi/pulumi/proto/provider_pb";
import type { Fields } from "../../src/model/values";
import type { Saved } from "../../src/plugin/plugin";
import { Plugin } from "../../src/plugin/plugin";
import { inPlainText, toStruct } from "../../src/plugin/wire";

export class Deployer extends Plugin {
    async create(urn: string, inputs: Fields): Promise<Saved> {
        const request = new pb.CreateRequest().setUrn(urn).setProperties(toStruct(inputs));
        const reply = await this.call<pb.CreateResponse>((client, done) => client.create(request, done));
        return { urn, id: reply.getId(), inputs, outputs: reply.getProperties()?.toJavaScript() ?? {} };
    }

    async update({ urn, id, inputs: oldInputs, outputs }: Saved, inputs: Fields): Promise<Saved> {
        const request = new pb.UpdateRequest()
            .setUrn(urn)
            .setId(id)
            .setOlds(toStruct(inPlainText(outputs)))
            .setOldInputs(toStruct(oldInputs))
            .setNews(toStruct(inputs));
        const reply = await this.call<pb.UpdateResponse>((client, done) => client.update(request, done));
        return { urn, id, inputs, outputs: reply.getProperties()?.toJavaScript() ?? {} };
    }

    /** The resource as a refresh saves it. Its id is empty if the plugin takes it for deleted. */
    async refresh({ urn, id, inputs, outputs }: Saved): Promise<Saved> {
        const request = new pb.ReadRequest()
            .setUrn(urn)
            .setId(id)
            .setInputs(toStruct(inPlainText(inputs)))
            .setProperties(toStruct(inPlainText(outputs)));
        const reply = await this.call<pb.ReadResponse>((client, done) => client.read(request, done));
        return {
            urn,
            id: reply.getId(),
            inputs: reply.getInputs()?.toJavaScript() ?? inputs,
            outputs: reply.getProperties()?.toJavaScript() ?? {},
        };
    }
}
